"""Reading answers as people type them, and comparing them by value."""

import dis
import math
import re
from collections.abc import Iterator, Mapping, Set
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from numbers import Rational, Real
from types import FunctionType
from typing import Any

from cardkit.card import Card, Hand, cards
from cardkit.errors import CardkitError, quoted
from cardkit.inputs import exact, tidy

Number = Fraction | float  # a float may have been rounded; a Fraction is exact
MAX_ITEMS = 1_000_000
MAX_SHOWN = 1000  # items, which is more than any message has room for


def is_blank(answer: object) -> bool:
    """Is this still the `...` that the notebook came with?"""
    if isinstance(answer, FunctionType):
        steps = list(dis.get_instructions(answer))
        return any(
            step.argval is ... and "RETURN" in step.opname + following.opname
            for step, following in zip(steps, steps[1:] + steps[-1:], strict=True)
        )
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


def near(got: Number, expected: Number, within: float = 0) -> bool:
    """Equal, but for the given tolerance and the noise of floating point."""
    size = abs(Fraction(expected))
    if isinstance(got, Fraction) and isinstance(expected, Fraction):
        noise = Fraction(0)
    elif size > 10**4:  # a large count must still be right to its last digit
        noise = size / 10**13
    else:
        noise = size / 10**9 or Fraction(1, 10**12)
    return abs(Fraction(got) - Fraction(expected)) <= Fraction(str(within)) + noise


def three_figures(number: Number) -> float:
    """How far a number can move when it is rounded to three significant figures."""
    return float(f"5e{math.floor(math.log10(max(number, -number))) - 3}") if number else 0


def equal(got: Any, expected: Any, within: float = 0, ordered: bool = True) -> bool:
    """Do two values mean the same, whatever their types?

    >>> equal([0.25, "ten of hearts"], (Fraction(1, 4), Card.parse("10H")))
    True
    """
    got, expected = plain(got), plain(expected)
    try:
        if isinstance(expected, Card):
            return Card.parse(got) is expected
        if isinstance(expected, Hand):
            got = cards(got)
        if isinstance(expected, Real | Decimal) and not isinstance(expected, bool):
            return bool(got == expected) or near(as_number(got), as_number(expected), within)
    except CardkitError:
        return False
    if isinstance(expected, str | bool) and isinstance(got, str):
        return got.casefold().split() == str(expected).casefold().split()
    if isinstance(expected, Mapping) and isinstance(got, Mapping):
        # An outcome that is left out has count, or chance, zero.
        keys = {*got, *expected}
        return all(equal(got.get(k, 0), expected.get(k, 0), within, ordered) for k in keys)
    if isinstance(expected, list | tuple | Set) and isinstance(got, list | tuple | Set):
        if len(got) != len(expected):
            return False
        if ordered and not isinstance(expected, Set):
            pairs = zip(got, expected, strict=True)
            return not isinstance(got, Set) and all(equal(a, b, within) for a, b in pairs)
        left = list(got)
        for item in expected:
            place = next((i for i, other in enumerate(left) if equal(other, item, within)), None)
            if place is None:
                return False
            del left[place]
        return True
    return bool(got == expected)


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
    if isinstance(value, Fraction):
        return str(value)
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
    return repr(value)
