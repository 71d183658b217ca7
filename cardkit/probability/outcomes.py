"""Outcomes and events as people give them, and numbers as people read them."""

import inspect
import math
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from numbers import Integral, Rational, Real
from typing import Any

from cardkit.card import Card, cards
from cardkit.errors import CardkitError, quoted
from cardkit.inputs import exact

MAX_LISTED = 3_000_000  # values that are made one by one, as by a range or a generator
MAX_KEPT = 100_000_000  # values that are there already, as in a list or a simulation


def several(values: Any, example: str) -> Collection[Any]:
    """Values to go through, checked."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise CardkitError(f"Give several values, such as {example}, not {quoted(values)}.")
    return limited(values)


def limited(values: Iterable[Any]) -> Collection[Any]:
    """The values, unless there are too many to go through, or they never end."""
    limit = MAX_KEPT
    if isinstance(values, range):
        limit, values = MAX_LISTED, values[: MAX_LISTED + 1]  # len() fails on a vast one
    elif not isinstance(values, Collection):
        limit, values = MAX_LISTED, list(islice(values, MAX_LISTED + 1))
    if len(values) > limit:
        raise CardkitError(
            f"That is over the limit of {limit:,} values. Give fewer; or, for an event, give a "
            "test such as lambda x: x >= 10."
        )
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
    own = inspect.unwrap(function)  # such as a student's, inside what `your_turn` gives back
    if not inspect.isfunction(own):
        return function  # type: ignore[no-any-return]
    needed = own.__code__.co_argcount - len(own.__defaults__ or ())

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
    members = [key(item) for item in (limited(event) if many else [event])]
    one_of_each_type = {type(o): o for o in outcomes if o is not None}
    examples = {_kind(o): o for o in one_of_each_type.values()}
    if list(examples) == [Card]:
        members = list(cards(members))
    for member in members:
        if examples and member is not None and _kind(member) not in examples:
            raise CardkitError(
                f"{quoted(member)} is not the kind of outcome that there is here, such as "
                f"{quoted(next(iter(examples.values())))}. Give one like that, or a test of them."
            )
    quick: Collection[Any] = members
    with suppress(TypeError):  # a trial may return what no set can hold, such as a dict
        quick = set(members)

    def happens(outcome: Any) -> bool:
        try:
            return plain(outcome) in quick or key(outcome) in quick
        except TypeError:
            return False

    return happens


def _kind(outcome: Any) -> Any:
    return next((kind for kind in (Real, str, tuple, Card) if isinstance(outcome, kind)), object)


def key(outcome: Any) -> Any:
    """An outcome to look up: 0.1 finds a tenth."""
    if isinstance(outcome, float) and math.isfinite(outcome):
        return exact(outcome)
    return plain(outcome)


def percent(probability: Any) -> str:
    """A probability to three figures or so, which never rounds to impossible or certain.

    >>> percent(0.21551), percent(1 / 115733), percent(0.99999), percent(1)
    ('21.6%', '0.000864%', '99.999%', '100%')
    """
    probability = probability if hasattr(probability, "__float__") else exact(probability)
    value = 100 * float(probability)
    if 99.9 < value <= 100 and probability != 1:
        return next((f"{t}%" for d in range(1, 9) if (t := round(value, d)) < 100), "almost 100%")
    return "almost 0%" if value == 0 and probability != 0 else f"{value:.3g}%"


def decimal(number: Any) -> str:
    """A number to four figures, with no exponent until it is tiny."""
    return f"{float(number):,.0f}" if abs(number) >= 1000 else f"{float(number):.4g}"


def label(outcome: Any) -> str:
    """An outcome as it stands in a table or on an axis."""
    if type(outcome) is tuple:
        return f"({', '.join(map(label, outcome))})"
    return decimal(outcome) if isinstance(outcome, float) else str(outcome)
