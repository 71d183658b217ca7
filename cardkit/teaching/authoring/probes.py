"""Tests slipped in as a notebook runs: of its blanks, sealed checks, turns and quoted figures.

A comment ties a figure in the prose to its computation: `<!-- 33.9% = second_ace -->`.
"""

import inspect
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

from cardkit.card import RANK_NAMES
from cardkit.errors import CardkitError
from cardkit.teaching.authoring.statements import Statement, statements
from cardkit.teaching.authoring.worksheet import VARIED, Worksheet, ready_after
from cardkit.teaching.checks import checker
from cardkit.teaching.checks.equal_answers import as_number, equal, near, shown
from cardkit.teaching.checks.question_kinds import always
from cardkit.teaching.checks.turns import your_turn
from cardkit.teaching.notebooks import COMMENT, Notebook, about

START = "from cardkit.teaching.authoring import probes as _probes\n_probes."
TURN = re.compile(r"(?m)^(\w+) = your_turn\.check\(\1\)")
WAYS = ("blank", "right", "wrong")  # of taking a turn
WORDS = ("zero", "one", *RANK_NAMES[2:11], "eleven", "twelve", "thirteen")
SCALES: dict[str, Fraction | int] = {
    "%": Fraction(1, 100),
    "thousand": 10**3,
    "million": 10**6,
    "billion": 10**9,
}


def agrees(figure: str, value: Any) -> bool:
    """Is this the value, rounded to the digits that are quoted?

    >>> agrees("33.9%", 0.3387), agrees("1 in 3", 0.3387), agrees("33.8%", 0.3387)
    (True, True, False)
    """
    text = re.sub(r"\\[dt]?frac\{(\d+)\}\{(\d+)\}", r"\1/\2", figure.lower())
    text = re.sub(r"[$\\{}]", "", text)
    text = re.sub(r"[a-z]+", lambda w: str(WORDS.index(w[0])) if w[0] in WORDS else w[0], text)
    try:
        number = as_number(value)
        if text.startswith("1 in ") and number:
            text, number = text.removeprefix("1 in "), 1 / number
        found = re.fullmatch(rf"([-+−]?[\d,]*\.?(\d*)) ?({'|'.join(SCALES)})?", text)
        if not found:
            return near(number, as_number(text))
        scaled = number / SCALES.get(found[3], 1)
        return near(scaled, as_number(found[1]), float(f"5e-{len(found[2]) + 1}"))
    except CardkitError:
        return figure == str(value) or equal(figure, value)


def confirm(figure: str, source: str, value: Any, prose: str) -> None:
    if not re.search(rf"(?<![\w])(?<!\d[.,]){re.escape(figure)}(?![.,]?\d)", prose):
        raise CardkitError(f"A comment ties {figure} to {source}, but the text does not say it.")
    if not agrees(figure, value):
        with suppress(CardkitError):
            value = float(as_number(value))
        raise CardkitError(f"The text says {figure}, but {source} is {shown(value)}.")


def confirm_blank(check: Any) -> None:
    for result in check.results.values():
        if result.status != "blank":
            raise CardkitError(f"The blank for {result.name} is not seen as unanswered: {result}")


def confirm_sealed(name: str, code: str, check: Any, answer: Any) -> None:
    passed = name in check.results  # if not, its own cell has said why
    if passed and not (result := checker.mark(name, checker.questions_in(code), answer)).passed:
        raise CardkitError(
            f"The solution of {name} passes here, but would fail in the students' copy, where the "
            "check runs apart from the notebook. Does it use something unseeded, or something "
            f"that a function changes? {result.words}"
        )


def has_turns(notebook: Notebook) -> bool:
    return any(c["cell_type"] == "code" and TURN.search(c["source"]) for c in notebook["cells"])


def taking_turns(source: str, way: str) -> str:
    """A cell's code, as it is when a student has written a function in that way."""
    if way == "blank":
        return source
    return TURN.sub(lambda line: f"{START}take({line[1]}, {way!r}, globals())\n{line[0]}", source)


def take(blank: Callable[..., Any], way: str, names: dict[str, Any]) -> None:
    """Put the turn's answer, just as it is shown, or else a mistake in place of the blank."""
    name = blank.__name__
    if (turn := your_turn.turns.get(name)) is None:
        return  # the check will say so
    given, wanted = (list(inspect.signature(f).parameters) for f in (blank, turn.model))
    if given != wanted:
        raise CardkitError(f"The blank for {name} takes {given}, but its model takes {wanted}.")
    if way == "right":
        exec(turn.answer, names)
    else:
        names[name] = next(iter(turn.question.options.get("mistakes", {}).values()), always(None))
        names[name].__name__ = name


def confirm_turn(name: str, way: str) -> None:
    if (turn := your_turn.turns.get(name)) is None:
        return  # its own cell has said so
    if way == "blank" and (faults := turn.question.faults(turn.model)):
        raise CardkitError("\n".join(f"{name}: {fault}" for fault in faults))
    if turn.status != way:
        raise CardkitError(f"A {way} {name} is taken to be {turn.status}.")


def for_notebook(notebook: Notebook, turns: str = "blank") -> Iterator[tuple[int, int, str]]:
    """Code that tests a running notebook: (the cell to run it after, the cell it tests, code)."""
    cells = notebook["cells"]
    every: list[Statement] = []
    for number, cell in enumerate(cells):
        with suppress(CardkitError):  # running the cell will show what is wrong with it
            if cell["cell_type"] == "code":
                every += statements(cell["source"], number)
    for number, cell in enumerate(cells):
        if cell["cell_type"] != "markdown":
            for name in TURN.findall(cell["source"]):
                yield number, number, f"{START}confirm_turn({name!r}, {turns!r})"
            continue
        prose = COMMENT.sub("", cell["source"])
        lines = [line for found in COMMENT.findall(cell["source"]) for line in found.split("\n")]
        ties = [tuple(line.strip().split(" = ", 1)) for line in lines if " = " in line.strip()]
        ties += [(text, f'f"""{{{field}}}"""') for field, text in VARIED.findall(prose)]
        for figure, source in ties:
            after = number
            with suppress(CardkitError):
                after = ready_after(number, list(statements(source)), every)
            yield after, number, f"{START}confirm({figure!r}, {source!r}, ({source}), {prose!r})"
    if about(notebook).get("questions"):
        yield len(cells) - 1, len(cells) - 1, f"{START}confirm_blank(check)"
    with suppress(CardkitError):  # `cardkit build` explains these
        for name, exercise in Worksheet(notebook, "").version(None).exercises.items():
            code = f"{START}confirm_sealed({name!r}, {exercise.checks!r}, check, {name})"
            yield exercise.check_cell, exercise.check_cell, code
