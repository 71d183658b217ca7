"""Numbers and events as people give them, and numbers as people read them."""

import inspect
import math
import re
import unicodedata
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import Any

from cardkit.card import Card, cards
from cardkit.errors import CardkitError, quoted

MAX_NUMBER_TEXT = 100
_DECIMAL = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?"
_NUMBER = re.compile(rf"({_DECIMAL}) ?(?:(%|per ?cent)|(?:/|in|out of) ?({_DECIMAL}))?")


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
    number = plain(number)
    if isinstance(number, int | Fraction):
        return Fraction(number)
    if isinstance(number, Real | Decimal) and math.isfinite(number):
        # 0.1 means a tenth, and 1 / 3 a third, not the binary numbers nearest to them.
        simple = Fraction(value := float(number)).limit_denominator(10**6)
        return simple if float(simple) == value else Fraction(repr(value))
    raise CardkitError(f"{quoted(number)} is not an exact number. Give one such as 3 or 0.25.")


def _read(text: str) -> Fraction:
    # Keep 1½ from being read as 11/2, and 2² as 22.
    typed = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞¹²³⁰-⁹])", "?", text[: MAX_NUMBER_TEXT + 1])
    typed = " ".join(unicodedata.normalize("NFKC", typed).lower().split())
    typed = typed.replace("−", "-").replace("⁄", "/").strip("\ufeff\u200b ")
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
    """A whole number within its limits, checked. 1e6 will do for a million."""
    if type(number) is not int:
        if isinstance(number, bool) or not isinstance(number, Real) or number % 1:
            raise CardkitError(f"{what} must be a whole number, not {quoted(number)}.")
        number = math.floor(number)
    if number < least or (most is not None and number > most):
        span = f"at least {least}" if most is None else f"from {least} to {most:,}"
        given = f", not {int(number):,}" if abs(number) < 10**20 else ""
        raise CardkitError(f"{what} must be {span}{given}.")
    return int(number)


def several(values: Any, example: str) -> Iterable[Any]:
    """Values to go through, checked."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise CardkitError(f"Give several values, such as {example}, not {quoted(values)}.")
    return values


def uniform(rng: Any) -> Callable[[], float]:
    """A generator's source of numbers from 0 to 1. It is easy to give a seed in its place."""
    if not hasattr(rng, "random"):
        raise CardkitError(f"Give a generator, such as random.Random(1), not {quoted(rng)}.")
    return rng.random  # type: ignore[no-any-return]


def plain(outcome: Any) -> Any:
    """An outcome in Python's own types, so that equal outcomes are counted together."""
    kind = type(outcome)
    if kind in (int, bool, float, str, Fraction):
        return outcome
    if kind in (list, tuple):
        return tuple(map(plain, outcome))
    if kind is set:
        return frozenset(outcome)
    if kind.__module__ == "numpy":
        return plain(outcome.tolist())
    if isinstance(outcome, Rational) and not isinstance(outcome, int):
        above, below = int(outcome.numerator), int(outcome.denominator)
        return above if isinstance(outcome, Integral) else Fraction(above, below)
    return outcome


def as_function(function: Any) -> Callable[[Any], Any]:
    """A function of one outcome. One of several arguments is given the outcome's parts."""
    if not callable(function):
        raise CardkitError(f"Give a function, such as lambda x: x + 1, not {quoted(function)}.")
    if not inspect.isfunction(function):
        return function  # type: ignore[no-any-return]
    needed = function.__code__.co_argcount - len(function.__defaults__ or ())

    def of_parts(outcome: Any) -> Any:
        if not isinstance(outcome, tuple) or len(outcome) != needed:
            raise CardkitError(
                f"The function takes {needed} arguments, but the outcome {quoted(outcome)} does "
                f"not have {needed} parts. Give it one argument, or one for each part."
            )
        return function(*outcome)

    return of_parts if needed > 1 else function


def as_event(event: Any, outcomes: Iterable[Any] = ()) -> Callable[[Any], Any]:
    """A test of outcomes, from a test, from a set, list or range of outcomes, or from one.

    Text among numbers, or a number among tuples, is a slip, and must not pass for a chance of 0.
    """
    if callable(event):
        return as_function(event)
    many = isinstance(event, set | frozenset | list | range)
    members = [key(item) for item in (event if many else [event])]
    examples = {_kind(o): o for o in {type(o): o for o in outcomes if o is not None}.values()}
    if list(examples) == [Card]:
        members = list(cards(members))
    for member in members:
        if examples and member is not None and _kind(member) not in examples:
            raise CardkitError(
                f"{quoted(member)} is not the kind of outcome that there is here, such as "
                f"{quoted(next(iter(examples.values())))}. Give one like that, or a test of them."
            )
    return lambda outcome: outcome in members or key(outcome) in members


def _kind(outcome: Any) -> Any:
    return next((kind for kind in (Real, str, tuple, Card) if isinstance(outcome, kind)), object)


def key(outcome: Any) -> Any:
    """An outcome to look up: 0.1 finds a tenth."""
    return (
        exact(outcome) if isinstance(outcome, float) and math.isfinite(outcome) else plain(outcome)
    )


def percent(probability: Any) -> str:
    """A probability to three figures or so, which never rounds to impossible or certain.

    >>> percent(0.21551), percent(1 / 115733), percent(0.99999), percent(1)
    ('21.6%', '0.000864%', '99.999%', '100%')
    """
    probability = probability if hasattr(probability, "__float__") else exact(probability)
    value = 100 * float(probability)
    if 99.9 < value <= 100 and probability != 1:
        return next((f"{t}%" for d in range(1, 9) if (t := round(value, d)) < 100), "almost 100%")
    return "almost 0%" if value == 0 != probability else f"{value:.3g}%"


def decimal(number: Any) -> str:
    """A number to four figures, with no exponent until it is tiny."""
    return f"{float(number):,.0f}" if abs(number) >= 1000 else f"{float(number):.4g}"


def label(outcome: Any) -> str:
    """An outcome as it stands in a table or on an axis."""
    if type(outcome) is tuple:
        return f"({', '.join(map(label, outcome))})"
    return decimal(outcome) if isinstance(outcome, float) else str(outcome)
