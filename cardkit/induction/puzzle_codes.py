"""Puzzle codes: a rule and a deal in a few characters that a teacher can write on the board.

A code is base 32: one digit for the version, a scrambled number, and three check digits.
Scrambling hides the rule from a glance. It is not encryption.
"""

import json
import re
import unicodedata
import zlib
from collections.abc import Sequence

from cardkit.chance import Seed
from cardkit.errors import CardkitError, quoted

VERSION = 1
MAX_CODE = 30_000
DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"

# Everything below is part of version 1, and cannot change without spoiling codes in use.
_PRIME = 32749  # the largest that three digits hold
_SHELF = 256  # library numbers that fit the short form
_COMMON = (
    b"streak(count(distance(steps(prime(sum(c.rank for c in line[-2]) position % 2 == 0 True "
    b"(spades, hearts, diamonds, clubs) and not card.face or last.even else card.black if last.odd "
    b'card.red card.suit == last.suit ["card.color != last.color card.rank > last.rank",null]'
)


def encode(rule: int | str, seed: Seed | None) -> str:
    """The code for a seed and a rule, which is its number in the library or else its text."""
    number = _pack(rule, seed)
    body = [number >> shift & 31 for shift in range(0, max(number.bit_length(), 10), 5)]
    digits = [VERSION, *_scramble(body[::-1], +1)]
    text = "".join(DIGITS[digit] for digit in digits + _check(digits))
    return "-".join(re.findall(".{1,3}" if len(text) in (6, 9) else ".{1,4}", text))


def decode(code: str) -> tuple[int | str, Seed | None]:
    digits = _digits(code)
    if digits[0] != VERSION:
        raise CardkitError(
            f"The puzzle code {quoted(code)} was made by a newer cardkit. Upgrade to open it."
        )
    number = 0
    for digit in _scramble(digits[1:-3], -1):
        number = number << 5 | digit
    match _unpack(number):
        case [int() | str() as rule, None | int() | str() as seed]:
            return rule, seed
    raise _slip(code)


def is_code(text: str) -> bool:
    """Whether the text is a puzzle code whose check digits are right."""
    try:
        return _digits(text)[0] == VERSION
    except CardkitError:
        return False


def _digits(code: str) -> list[int]:
    if not isinstance(code, str):
        raise CardkitError(f"A puzzle code is text, so put it in quotes: not {quoted(code)}.")
    if len(code) > MAX_CODE:
        raise CardkitError(f"That is too long for a puzzle code: over {MAX_CODE:,} characters.")
    text = unicodedata.normalize("NFKC", code).upper().translate(str.maketrans("OIL", "011"))
    text = re.sub(r"""[\s\-‐-―−_'"‘’“”`\ufeff\u200b-\u200f]""", "", text).removesuffix(".")
    if stray := re.search(f"[^{DIGITS}]", text):
        raise _slip(code, f"No code has {stray[0]!r} in it.")
    digits = [DIGITS.index(sign) for sign in text]
    if len(digits) < 6:
        raise _slip(code, "It is too short.")
    if digits[-3:] != _check(digits[:-3]):
        raise _slip(code)
    return digits


def _slip(code: str, cause: str = "A character is wrong, missing or out of order.") -> CardkitError:
    return CardkitError(f"{quoted(code)} is not a puzzle code. {cause} Check it and try again.")


def _check(digits: Sequence[int]) -> list[int]:
    """Three digits that change if any one digit does, or if two neighbors swap."""
    total = 1
    for digit in digits:
        total = (total + digit) * 1237 % _PRIME
    return [total >> 10, total >> 5 & 31, total & 31]


def _scramble(digits: Sequence[int], way: int) -> list[int]:
    """Shift each digit by an amount that depends on those before it; -1 shifts them back."""
    state, shifted = len(digits), []
    for digit in digits:
        state = (state * 7919 + 104_729) % 1_000_003
        shifted.append((digit + way * state) % 32)
        state += digit if way > 0 else shifted[-1]
    return shifted


def _pack(rule: int | str, seed: Seed | None) -> int:
    """An even number for a library rule with a plain seed; an odd one for anything else."""
    plain = seed is None or (isinstance(seed, int) and seed >= 0)
    if isinstance(rule, int) and rule < _SHELF and plain:
        return 2 * (rule + _SHELF * (0 if seed is None else int(seed) + 1))
    data = json.dumps([rule, seed], separators=(",", ":")).encode()
    packer = zlib.compressobj(9, wbits=-15, zdict=_COMMON)
    return 2 * int.from_bytes(b"\1" + packer.compress(data) + packer.flush()) + 1


def _unpack(number: int) -> object:
    number, general = divmod(number, 2)
    if not general:
        seed, rule = divmod(number, _SHELF)
        return [rule, seed - 1 if seed else None]
    data = number.to_bytes((number.bit_length() + 7) // 8)[1:]
    try:
        return json.loads(zlib.decompressobj(-15, zdict=_COMMON).decompress(data, MAX_CODE))
    except (zlib.error, ValueError, RecursionError):
        return None
