"""A judge for each kind of answer. It returns None for a right one, or else says what is wrong.

An answer that cannot be read raises CardkitError: in marking, that one goes to a person.
"""

import re
from collections.abc import Callable, Mapping, Sequence, Set
from contextlib import redirect_stdout
from copy import deepcopy
from fractions import Fraction
from io import StringIO
from random import Random
from typing import Any

from cardkit.card import Card, Hand
from cardkit.card import cards as read_cards
from cardkit.errors import CardkitError, counted, listed, quoted
from cardkit.inputs import tidy
from cardkit.teaching.checks.equal_answers import (
    Number,
    as_number,
    equal,
    is_number,
    near,
    plain,
    rounds_to,
    shown,
)
from cardkit.teaching.checks.expressions import as_expression

NOT_IT = "That is not the answer."
TOO_ROUND = "That is close, but rounded too far. Give more digits."
CLOSE = "That is close, but not right to three significant figures. Did you round along the way?"
TOO_LARGE = "The answer is between 0 and 1. If it is a chance, divide your count by the total."
GENERAL = NOT_IT, TOO_ROUND, CLOSE, TOO_LARGE
MAX_CARDS = 520
SORTS: list[tuple[Any, str]] = [
    (Mapping, "a dictionary, such as {1: 0.5}"),
    (list | tuple | Set, "a list, such as [1, 2]"),
    (str, "text in quotes"),
]


def number(answer: Any, expected: Any, within: float | None) -> str | None:
    got, wanted = as_number(answer), as_number(expected)

    def fits(value: Number) -> bool:
        return rounds_to(value, wanted) if within is None else near(value, wanted, within)

    if fits(got):
        return None
    if 0 < wanted < 1 < got < 100 and fits(float(got) / 100):
        return f'That looks like a percentage. Divide it by 100, or write "{float(got):g}%".'
    if 0 < wanted < 1 < got:
        return TOO_LARGE
    roundings = (round(Fraction(wanted), places) for places in range(1, 9))
    if isinstance(got, float) and got != 0 and any(near(got, each) for each in roundings):
        return TOO_ROUND
    close = near(got, wanted, abs(Fraction(wanted)) / 100)
    return CLOSE if close and within is None and wanted != int(wanted) else NOT_IT


def value(answer: Any, expected: Any, within: float, ordered: bool) -> str | None:
    if equal(answer, expected, within, ordered, rounded=not within):
        return None
    # An answer of another sort may hold the right thought, and so cannot be called wrong.
    if isinstance(expected, Card | Hand):
        answer = _hand(answer)
    elif is_number(expected):
        as_number(answer)
    elif isinstance(expected, bool):
        chosen(answer, ["True", "False", "1", "0"])
    for sort, words in SORTS:
        if isinstance(expected, sort) and not isinstance(answer, sort):
            raise CardkitError(f"{quoted(answer)} is not {words}.")
    return NOT_IT


def text(answer: Any, _: None = None) -> None:
    if not isinstance(answer, str):
        raise CardkitError("Put your text between the quotes, so that it is saved with your work.")


def read_form(answer: Any, kind: str, among: Sequence[str] = ()) -> None:
    """Raise if an answer cannot be read as one of its kind. This tells nothing of the solution."""
    if kind in ("number", "estimate"):
        as_number(answer)
    elif kind == "choice" and among:
        chosen(answer, among)
    elif kind == "cards":
        _hand(answer)
    elif kind == "expression":
        as_expression(answer, None)
    elif kind == "rule":
        from cardkit.induction import Rule

        Rule.of(answer)
    elif kind == "function" and not callable(answer):
        raise CardkitError(f"{shown(answer)} is not a function. Define one with `def`.")
    elif kind in ("written", "log"):
        text(answer)


class Raised(str):
    """What a call gave in place of a value."""


def outcome(function: Callable[..., Any], arguments: Sequence[Any]) -> Any:
    """Call a function on a copy of its arguments, so that it cannot spoil them for the next."""
    copies = [deepcopy(a) if isinstance(a, list | dict | set | Random) else a for a in arguments]
    try:
        with redirect_stdout(StringIO()):
            result = plain(function(*copies))
    except NotImplementedError:
        raise
    except Exception as error:
        return Raised(f"{type(error).__name__}: {error}")
    if result is ...:
        raise NotImplementedError
    return result


def function(
    answer: Any,
    model: Callable[..., Any],
    name: str,
    calls: Sequence[Sequence[Any]],
    same: Callable[[Any, Any], bool],
) -> str | None:
    read_form(answer, "function")
    for arguments in calls:
        got, wanted = outcome(answer, arguments), outcome(model, arguments)
        call = f"`{name}({', '.join(map(shown, arguments))})`"
        if isinstance(got, Raised):
            if not isinstance(wanted, Raised) or got.split(":")[0] != wanted.split(":")[0]:
                return f"{call} stopped with `{got[:300]}`"
        elif isinstance(wanted, Raised):
            return f"{call} should stop with `{wanted.split(':')[0]}`."
        elif not same(got, wanted):
            forgot = " Is a `return` missing?" if got is None else ""
            return f"{call} gave `{shown(got)}`, but should give `{shown(wanted)}`.{forgot}"
    return None


def rule(answer: Any, secret: Any) -> str | None:
    from cardkit.induction import Rule

    wanted = Rule.of(secret)
    if (found := wanted.counterexample(answer)) is None:
        return None
    line, card = found
    yours, truth = ("refuses", "right") if wanted(line, card) else ("allows", "wrong")
    return f"After {read_cards(line)}, your rule {yours} {card}, but that card is {truth}."


def choice(answer: Any, expected: Any, options: Sequence[str]) -> str | None:
    got, wanted = chosen(answer, options), chosen(expected, options)
    if got == wanted:
        return None
    return "Choose just one." if len(wanted) == 1 < len(got) else NOT_IT


def chosen(answer: Any, options: Sequence[str]) -> set[str]:
    """The options that an answer names.

    >>> sorted(chosen("(A) and c.", "abcd"))
    ['a', 'c']
    """
    if isinstance(answer, list | tuple | set | frozenset):
        return {option for item in answer for option in chosen(item, options)}
    known = {option.casefold() for option in options}
    typed = tidy(answer if isinstance(answer, str) else shown(answer)).replace("−", "-")
    bare = typed.lstrip("([").rstrip(")].")
    words = [word.lstrip("([").rstrip(")].:") for word in re.split(r"[\s,;&/]+", typed)]
    words = [word for word in words if word not in ("", "and")]
    letters = list(bare) if bare.isalpha() and len(set(bare)) == len(bare) else []
    as_typed = " ".join(str(answer).casefold().split()) if isinstance(answer, str) else typed
    for reading in [as_typed], [bare], words, letters:
        if reading and known.issuperset(reading):
            return set(reading)
    raise CardkitError(f"{quoted(answer)} is not a choice. Choose from {listed(options, 'or')}.")


def _hand(answer: Any) -> Hand:
    if len(hand := read_cards(answer)) > MAX_CARDS:
        raise CardkitError(f"That is over the limit of {MAX_CARDS} cards.")
    return hand


def cards(answer: Any, expected: Any, ordered: bool) -> str | None:
    got, wanted = _hand(answer), _hand(expected)
    if sorted(got) == sorted(wanted):
        return "Those are the cards, but not in that order." if ordered and got != wanted else None
    if extra := [card for card in got if got.count(card) > wanted.count(card)]:
        return f"{extra[0]} should not be there{' again' if extra[0] in wanted else ''}."
    return f"Those belong, but there should be {counted(len(wanted) - len(got), 'more card')}."


def custom(answer: Any, test: Callable[[Any], object]) -> str | None:
    try:
        verdict = plain(test(answer))
    except AssertionError as error:
        return str(error) or NOT_IT
    if isinstance(verdict, str):
        return verdict
    return None if verdict is None or verdict is True else NOT_IT


def number_forms(value: Any) -> list[Any]:
    """A number as different students would give it."""
    exact = as_number(value)
    forms: list[Any] = [value, float(exact)] if 1e-300 < max(exact, -exact) < 2**53 else [value]
    if isinstance(exact, Fraction) and abs(exact.numerator) * exact.denominator < 10**90:
        forms.append(str(exact))
    return [*forms, f"{float(exact) * 100:.12g}%"] if 1e-90 < exact < 1 else forms
