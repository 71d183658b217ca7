"""A judge for each kind of answer. It returns None for a right one, or else says what is wrong."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import redirect_stdout
from copy import deepcopy
from fractions import Fraction
from io import StringIO
from itertools import product
from random import Random
from typing import Any

from cardkit.card import cards as read_cards
from cardkit.chance import generator, shuffled
from cardkit.errors import CardkitError, counted, listed, quoted
from cardkit.teaching.checks.equal_answers import (
    as_number,
    equal,
    near,
    plain,
    shown,
    three_figures,
)

NOT_IT = "That is not the answer."
TOO_ROUND = "That is close, but rounded too far. Give more digits."
TOO_LARGE = "The answer is between 0 and 1. If it is a chance, divide your count by the total."
MAX_POINTS = 40


def number(answer: Any, expected: Any, within: float | None) -> str | None:
    got, wanted = as_number(answer), as_number(expected)
    rounded = isinstance(got, float) or got.denominator == 1
    slack = within
    if slack is None:
        slack = three_figures(wanted) if rounded and wanted != int(wanted) else 0
    if near(got, wanted, slack):
        return None
    if 0 < wanted < 1 < got and near(got / 100, wanted, within or three_figures(wanted)):
        return f'That looks like a percentage. Divide it by 100, or write "{float(got):g}%".'
    if 0 < wanted < 1 < got:
        return TOO_LARGE
    if isinstance(got, float) and any(got == round(float(wanted), n) != 0 for n in range(1, 9)):
        return TOO_ROUND
    return NOT_IT


def expression(answer: Any, expected: Any, at: Mapping[str, Iterable[Any]]) -> str | None:
    import sympy

    got, wanted = as_expression(answer, expected), as_expression(expected, expected)
    logical = not isinstance(wanted, sympy.Expr)
    names = sorted({str(symbol) for symbol in wanted.free_symbols} | set(at))
    if strangers := sorted({str(symbol) for symbol in got.free_symbols} - set(names)):
        return f"The answer should not depend on {listed(strangers)}."
    usual = (False, True) if logical and not wanted.atoms(sympy.Rel) else range(1, 13)
    grid = list(product(*(at.get(name, usual) for name in names)))
    if not logical:
        grid = grid[:1] + shuffled(grid[1:], generator("points"))[:MAX_POINTS]
    tried = False
    for values in grid:
        point = dict(zip(names, values, strict=True))
        if (should := _value_at(wanted, point)) is None:
            continue
        tried = True
        if (does := _value_at(got, point)) is None or not equal(does, should):
            where = (
                f"At {listed(f'{n} = {v}' for n, v in point.items())}, your" if names else "Your"
            )
            gives = "has no value" if does is None else f"gives {shown(does)}"
            return f"{where} expression {gives}" + (f", not {shown(should)}." if names else ".")
    return None if tried else "The check has no point to compare at. Its author should give `at=`."


def as_expression(value: Any, model: Any) -> Any:
    """A SymPy expression. In text, the model's symbols win over SymPy's own N, S and E."""
    import sympy
    from sympy.parsing import sympy_parser as parser

    try:
        if not isinstance(value, str):
            value = sympy.sympify(value, strict=True)
            return value.doit() if isinstance(value, sympy.Expr) else sympy.And(value, True)
        known = {str(symbol): symbol for symbol in getattr(model, "free_symbols", ())}
        steps = parser.standard_transformations
        if not re.search("[&|~]", value):  # SymPy would read "a & ~b" as a product
            steps += (parser.implicit_multiplication,)
        text = value.strip().replace("^", "**").replace("−", "-").replace("×", "*")
        return as_expression(parser.parse_expr(text, known, steps), model)
    except Exception:
        raise CardkitError(f"{quoted(value)} is not a SymPy expression.") from None


def _value_at(formula: Any, point: Mapping[str, Any]) -> Any:
    import sympy

    try:
        value = formula.subs({symbol: point[str(symbol)] for symbol in formula.free_symbols})
        return bool(value) if value is sympy.true or value is sympy.false else as_number(value)
    except (ValueError, TypeError, KeyError):
        return None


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
    if not callable(answer):
        return f"{shown(answer)} is not a function. Define one with `def {name}(...):`."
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
    text = " ".join(str(answer).casefold().split()).strip("().")
    words = [word for word in re.findall(r"\w+", text) if word != "and"]
    for reading in ([text], words, list("".join(words))):
        if reading and known.issuperset(reading):
            return set(reading)
    raise CardkitError(f"{quoted(answer)} is not a choice. Choose from {listed(options, 'or')}.")


def cards(answer: Any, expected: Any, ordered: bool) -> str | None:
    got, wanted = read_cards(answer), read_cards(expected)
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
    forms: list[Any] = [value, float(exact)] if -(2**53) < exact < 2**53 else [value]
    if isinstance(exact, Fraction) and len(str(exact)) < 100:
        forms.append(str(exact))
    return [*forms, f"{float(exact) * 100:.12g}%"] if 0 < exact < 1 else forms
