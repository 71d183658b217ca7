"""The one way to read a text or a number, as people really type them."""

import math
import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import Any

from cardkit.errors import CardkitError, quoted

MAX_TEXT = 10_000
MAX_NUMBER_TEXT = 100
_DECIMAL = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?"
_NUMBER = re.compile(rf"({_DECIMAL}) ?(?:(%|per ?cent)|(?:/|in|out of) ?({_DECIMAL}))?")


def tidy(text: str) -> str:
    """Typed text in one plain form: lower case, single spaces, no invisible marks."""
    if len(text) > MAX_TEXT:
        raise CardkitError(f"That text is too long. Use at most {MAX_TEXT:,} characters.")
    text = re.sub("[\ufe0e\ufe0f\ufeff\u200b-\u200f]", "", unicodedata.normalize("NFKC", text))
    return " ".join(text.lower().split())


def one_line(text: object) -> str:
    """Someone's own words, with single spaces and nothing that cannot be printed."""
    joiners = "\u200c\u200d"  # part of the spelling of Persian, and of emoji
    kept = (sign for sign in str(text) if sign.isprintable() or sign.isspace() or sign in joiners)
    return " ".join("".join(kept).split())


def exact(number: Any) -> Fraction:
    """Any kind of number as a Fraction: a float, a SymPy number or formula, or typed text.

    >>> exact(0.1), exact(1 / 3), exact("12.5%"), exact("1 in 4")
    (Fraction(1, 10), Fraction(1, 3), Fraction(1, 8), Fraction(1, 4))
    """
    if isinstance(number, str):
        return _read(number)
    if hasattr(number, "doit"):
        number = number.doit()
        if unknowns := sorted(map(str, number.free_symbols)):
            raise CardkitError(
                f"The formula still has {unknowns[0]} in it. Give it a value with .subs() first."
            )
    number = number.tolist() if hasattr(number, "tolist") else number  # from NumPy
    if isinstance(number, Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    if isinstance(number, Real | Decimal) and math.isfinite(number):
        # 0.1 means a tenth, and 1 / 3 a third, not the binary numbers nearest to them.
        simple = Fraction(value := float(number)).limit_denominator(10**6)
        return simple if float(simple) == value else Fraction(repr(value))
    raise CardkitError(f"{quoted(number)} is not an exact number. Give one such as 3 or 0.25.")


def _read(text: str) -> Fraction:
    # Keep 1½ from being read as 11/2, and 2² as 22.
    typed = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text[: MAX_NUMBER_TEXT + 1])
    typed = re.sub(r"(?<=\d)(?=[¹²³⁰-⁹])", "?", typed)
    typed = tidy(re.sub(r"(?<=\d)_(?=\d)", "", typed)).translate(str.maketrans("−–⁄", "--/"))
    if mixed := re.fullmatch(r"(-?)(\d{1,20}) (\d{1,20}/[1-9]\d{0,20})", typed):
        size = int(mixed[2]) + Fraction(mixed[3])
        return -size if mixed[1] else size
    # Commas part thousands where they can, and are otherwise decimal commas.
    typed = re.sub(
        r"(?<![\d.,])[1-9]\d{0,2}(?:[, ]\d{3})+(?![\d,])", lambda m: re.sub("[, ]", "", m[0]), typed
    )
    found = _NUMBER.fullmatch(typed.replace(",", ".")) if len(text) <= MAX_NUMBER_TEXT else None
    if found and (below := Fraction(100 if found[2] else found[3] or 1)):
        return Fraction(found[1]) / below
    raise CardkitError(f"{quoted(text)} is not a number. Write one like 12, 0.25, 1/4 or 25%.")


def chance(number: Any) -> Fraction:
    """A probability, checked."""
    if not 0 <= (value := exact(number)) <= 1:
        raise CardkitError(
            f"{quoted(number)} is not a probability. Give one from 0 to 1, such as 0.25 or '25%'."
        )
    return value


def whole(number: Any, what: str, least: int = 0, most: int | None = None) -> int:
    """A whole number within its limits, even if it was typed as "4" or worked out as 1e6."""
    value = number
    if type(number) is not int:
        typed = isinstance(number, str) and number.strip().isdecimal() and len(number) < 20
        real = isinstance(number, Real) and not isinstance(number, bool)
        value = int(number) if typed or (real and number % 1 == 0) else None
    if value is not None and least <= value and (most is None or value <= most):
        return int(value)
    span = f"of at least {least}" if most is None else f"from {least} to {most:,}"
    wanted = least if least == most else f"a whole number {span}"
    given = f", not {quoted(number)}" if abs(value or 0) < 10**20 else ""
    raise CardkitError(f"{what} must be {wanted}{given}.")
