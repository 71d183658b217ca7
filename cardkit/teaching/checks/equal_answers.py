"""Reading answers as people type them, and comparing them by value."""

import dis
import inspect
import math
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Set
from contextlib import suppress
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from functools import partial
from itertools import islice, pairwise
from numbers import Rational, Real
from types import FunctionType
from typing import Any

from cardkit.card import Card, Hand, cards
from cardkit.errors import CardkitError, quoted
from cardkit.inputs import exact, tidy

Number = Fraction | float  # a float may have been rounded; a Fraction is exact
Same = Callable[[Any, Any], bool]
MAX_ITEMS = 1_000_000
MAX_PAIRED = 100  # items that are tried against one another, if sorting does not pair them
ROUGH = Context(prec=12, Emax=MAX_EMAX, Emin=MIN_EMIN)  # for numbers past the reach of a float
MAX_SHOWN = 1000  # items, which is more than any message has room for


def is_blank(answer: object) -> bool:
    """Is this still the `...` that the notebook came with, or a function that gives only that?"""
    if inspect.isfunction(answer) and not inspect.isgeneratorfunction(answer):
        steps = pairwise(dis.get_instructions(answer))
        ends = [(before.argval, step.argval) for before, step in steps if "RETURN" in step.opname]
        return bool(ends) and all(... in values for values in ends)
    if isinstance(answer, str):
        return answer.strip() in ("", "...", "…")
    return answer is ... or answer is None


def as_number(value: Any) -> Number:
    """A number of any type, or one written as text.

    >>> as_number("1 in 4"), as_number("25 %"), as_number("1,326")
    (Fraction(1, 4), 0.25, Fraction(1326, 1))
    """
    number: Number = math.nan
    if isinstance(value, str):
        return _read_number(value)
    elif isinstance(value, Rational) and not isinstance(value, bool):
        return Fraction(int(value.numerator), int(value.denominator))
    elif isinstance(value, Real | Decimal) and not isinstance(value, bool):
        number = float(value)
    elif getattr(value, "is_number", False) and (worked := value.doit()).is_real:
        return as_number(worked) if worked.is_Rational else float(worked)
    elif isinstance(getattr(value, "value", None), float):  # an estimate with its error bar
        number = value.value
    if isinstance(number, float) and not math.isfinite(number):
        commas = " Leave out commas: Python reads them as a list." if type(value) is tuple else ""
        raise CardkitError(f"{quoted(value)} is not a number.{commas}")
    return number


def _read_number(text: str) -> Number:
    """A decimal or a percentage may have been rounded; a ratio of whole numbers has not."""
    number, typed = exact(text), tidy(text)
    ratio, decimals = re.search("[/⁄]|in|out of", typed), re.search(r"\.|,\d\d?\b", typed)
    return number if number.denominator == 1 or (ratio and not decimals) else float(number)


def near(got: Number, expected: Number, within: Number = 0) -> bool:
    """Equal, but for the given tolerance and the noise of floating point."""
    size = abs(Fraction(expected))
    # Fraction(4 / 52) was a float first, and has a great power of two below its line.
    if (
        isinstance(got, Fraction)
        and isinstance(expected, Fraction)
        and (got.denominator % 2**40 or expected.denominator % 2**40 == 0)
    ):
        noise = Fraction(0)
    elif size > 10**4:  # a large count must still be right to its last digit
        noise = size / 10**13
    else:
        noise = size / 10**9 or Fraction(1, 10**12)
    return abs(Fraction(got) - Fraction(expected)) <= exact(within) + noise


def rounds_to(got: Number, expected: Number) -> bool:
    """Equal, or else a decimal that is right to three significant figures."""
    is_ratio = isinstance(got, Fraction) and got.denominator > 1
    if is_ratio or expected == int(expected):
        return near(got, expected)
    return near(got, expected, Fraction(10) ** (_rough(expected).adjusted() - 2) / 2)


def _rough(number: Number | int) -> Decimal:
    return ROUGH.divide(*number.as_integer_ratio())


def equal(
    got: Any, expected: Any, within: float = 0, ordered: bool = True, rounded: bool = False
) -> bool:
    """Do two values mean the same, whatever their types? Decimals may be `rounded`.

    >>> equal([0.25, "ten of hearts"], (Fraction(1, 4), Card.parse("10H")))
    True
    """
    got, expected = plain(got), plain(expected)
    same = partial(equal, within=within, rounded=rounded)
    try:
        if isinstance(expected, Card):
            return Card.parse(got) is expected
        if isinstance(expected, Hand):
            got = cards(got)
        if is_number(expected) and got != expected:
            got, expected = as_number(got), as_number(expected)
            return rounds_to(got, expected) if rounded else near(got, expected, within)
    except CardkitError:
        return False
    if isinstance(expected, str | bool) and isinstance(got, str):
        return got.casefold().split() == str(expected).casefold().split()
    if isinstance(expected, Mapping) and isinstance(got, Mapping):
        return _same_entries(got, expected, partial(same, ordered=ordered))
    if isinstance(expected, list | tuple | Set) and isinstance(got, list | tuple | Set):
        if len(got) != len(expected):
            return False
        if ordered and not isinstance(expected, Set):
            return not isinstance(got, Set) and all(map(same, got, expected))
        return _same_items(got, expected, same)
    return bool(got == expected)


def is_number(value: object) -> bool:
    return isinstance(value, Real | Decimal) and not isinstance(value, bool)


def _same_entries(got: Mapping[Any, Any], expected: Mapping[Any, Any], same: Same) -> bool:
    spellings = {_meaning(key): key for key in expected if key not in got}
    given = {key if key in expected else spellings.get(_meaning(key), key): got[key] for key in got}
    if len(given) < len(got):
        return False  # one key twice, in two spellings
    # An outcome that is left out has count, or chance, zero.
    extra = [value for key, value in given.items() if key not in expected]
    lacking = [value for key, value in expected.items() if key not in given]
    if not all(is_number(plain(value)) and same(value, 0) for value in extra + lacking):
        return False
    return all(same(value, expected[key]) for key, value in given.items() if key in expected)


def _same_items(got: Collection[Any], expected: Collection[Any], same: Same) -> bool:
    """Are these the same items, in any order?"""
    if all(map(same, sorted(got, key=_meaning), sorted(expected, key=_meaning))):
        return True
    if len(got) > MAX_PAIRED:
        return False
    # Rounding can sort pairs differently: (0.333, 9) comes before (1/3, 2).
    left = list(got)
    for item in expected:
        place = next((n for n, other in enumerate(left) if same(other, item)), None)
        if place is None:
            return False
        del left[place]
    return True


def _meaning(value: Any) -> tuple[str, Any]:
    """A key that can be sorted, and that two spellings of one value share."""
    value = plain(value)
    if isinstance(value, list | tuple):
        return "row", tuple(map(_meaning, value))
    if isinstance(value, Set | Mapping):
        items = value.items() if isinstance(value, Mapping) else value
        return "heap", tuple(sorted(map(_meaning, items)))
    with suppress(CardkitError):
        return "number", _rough(as_number(value))
    with suppress(CardkitError):
        value = Card.parse(value)
    return "text", " ".join(str(value).casefold().split())


def plain(value: Any) -> Any:
    """NumPy's arrays and numbers, ranges and generators as Python's own lists and numbers."""
    if isinstance(value, Iterator | range):
        items = list(islice(value, MAX_ITEMS + 1))
        if len(items) > MAX_ITEMS:
            raise CardkitError("That gives over a million items. Does it ever stop?")
        return items
    return value.tolist() if hasattr(value, "tolist") else value


def shown(value: object, limit: int = 200) -> str:
    """A value as it should stand in feedback."""
    text = _written(value, depth=3)
    return text if len(text) <= limit else text[:limit] + "…"


def _written(value: Any, depth: int) -> str:
    if isinstance(value, Rational) and not isinstance(value, bool):
        number = Fraction(int(value.numerator), int(value.denominator))
        too_long = max(abs(number.numerator), number.denominator) > 10**1000
        return f"about {_rough(number):g}" if too_long else str(number)
    if isinstance(value, float):
        return repr(float(f"{value:.12g}"))  # or 3600 may show as 3599.999999999999
    if isinstance(value, FunctionType):
        return value.__name__
    if depth and type(value) is dict:
        pairs = islice(value.items(), MAX_SHOWN)
        return "{" + ", ".join(f"{k!r}: {_written(v, depth - 1)}" for k, v in pairs) + "}"
    if depth and type(value) in (list, tuple, Hand):
        items = ", ".join(_written(item, depth - 1) for item in value[:MAX_SHOWN])
        return f"({items})" if isinstance(value, tuple) and len(value) != 1 else f"[{items}]"
    return quoted(value, 100_000)
