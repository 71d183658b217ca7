"""The `check` object of an exercise notebook."""

import json
import os
import sys
from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import replace
from io import StringIO
from pathlib import Path
from typing import Any
from urllib.parse import quote

from cardkit.errors import CardkitError, counted, unknown
from cardkit.markup import joined, lines, tag
from cardkit.teaching.checks import feedback, judges
from cardkit.teaching.checks.equal_answers import is_blank, plain
from cardkit.teaching.checks.feedback import Result
from cardkit.teaching.checks.question_kinds import Kinds, Question

FORMAT = 1


def under_nbgrader() -> bool:
    return "NBGRADER_EXECUTION" in os.environ


def seal(contents: Mapping[str, Any]) -> str:
    """Text that cannot be read at a glance. Not compressed: zlib's bytes differ between builds."""
    data = json.dumps({"format": FORMAT, **contents}, separators=(",", ":"))
    return b64encode(data.encode()).decode()


def unseal(text: str) -> dict[str, Any]:
    try:
        contents = dict(json.loads(b64decode(text)))
        if contents["format"] <= FORMAT and {"file", "questions", "cells"} <= contents.keys():
            return contents
        newer = contents["format"] > FORMAT
    except (ValueError, TypeError, KeyError, RecursionError):
        newer = False
    if newer:
        raise CardkitError("A newer cardkit made this notebook. Upgrade cardkit to run it.")
    raise CardkitError(
        "The cell that loads the checks has been changed. Undo the change, or get a new copy "
        "with `cardkit fresh NOTEBOOK`, which keeps your old one."
    )


def run(code: str, namespace: dict[str, Any]) -> dict[str, Any]:
    """Run an author's code quietly, and return the names that it made."""
    with redirect_stdout(StringIO()):
        exec(compile(code, "<check>", "exec"), namespace)
    return namespace


def questions_in(code: str) -> list[Question]:
    """What a check's code asks. It runs apart from the student's names, which cannot disturb it."""
    kinds = Kinds()
    run(code, {"check": kinds})
    return kinds.asked


def mark(name: str, questions: Sequence[Question], answer: Any) -> Result:
    """The first check that an answer fails, or else the last. With none, it is just handed in.

    Each check with `points=` begins a part, whose points go to an answer that passes all of it.
    """
    if not questions:
        if is_blank(answer):
            return Result(name, "blank", f"Give `{name}` your answer, and run both cells again.")
        return Result(name, "handed in", "Your instructor will mark it.")
    with suppress(CardkitError):
        answer = plain(answer)  # or the first check would use up a generator
    results: list[Result] = []
    earned: list[float] = []
    for question in questions:
        if not results or "points" in question.options:
            earned.append(question.options.get("points", 1))
        elif not results[-1].passed:
            continue
        results.append(question.mark(answer))
        if not results[-1].passed:
            earned[-1] = 0
    told = next((result for result in results if not result.passed), results[-1])
    return replace(told, earned=round(sum(earned), 6))


class Checker(Kinds):
    """Checks the answers in a notebook. Its variable must be called `check`.

    In a solutions notebook, each check tests itself from both sides as it runs.

    >>> check = Checker()
    >>> heart = "25%"
    >>> check.number("heart", 13 / 52, mistakes={"That is one rank, not one suit.": 4 / 52})
    ✓ heart: Right.

    `cardkit build` seals the checks into the students' copy, where `check("heart")` runs one.
    """

    def __init__(self, sealed: str | None = None) -> None:
        super().__init__()
        self._answers = sys._getframe(1).f_globals
        self._sealed = {"questions": {}, "cells": {}} if sealed is None else unseal(sealed)
        self._questions: dict[str, list[Question]] = {}
        self._hints_given: dict[str, int] = {}
        self.results: dict[str, Result] = {}

    def __call__(self, name: str) -> None:
        """Check the answer in the variable with this name."""
        questions, answer = self._load(name), self._answers.get(name)
        result, sealed = mark(name, questions, answer), self._sealed["questions"].get(name, {})
        if result.passed:
            result = replace(result, model=sealed.get("model", ""))
            try:
                judges.read_form(answer, *sealed.get("form", ["any"]))
            except CardkitError as error:
                result = Result(name, "wrong", f"Your answer cannot be read. {error}")
        self._report(result)

    def hint(self, name: str) -> None:
        """Show one more hint for a question. They also unfold under its check."""
        hints = [hint for q in self._load(name) for hint in q.options.get("hints", ())]
        steps = [(hint, feedback.marked_up(hint)) for hint in hints] + [self._last_hint()]
        given = self._hints_given[name] = self._hints_given.get(name, 0) + 1
        texts, pages = zip(*steps[:given], strict=True)
        page = feedback.box(lines(pages), feedback.LOOKS["blank"][2])
        feedback.show("\n".join(texts), page)

    def progress(self) -> None:
        """Show how each question stood when it was last checked."""
        statuses = dict.fromkeys(self._sealed["questions"], "blank")
        statuses |= {name: result.status for name, result in self.results.items()}
        done = sum(result.passed for result in self.results.values())
        words = f"{done} of {counted(len(statuses), 'question')} done."
        page = lines([tag("b", words), feedback.marks(list(statuses.items()), named=True)])
        color = feedback.LOOKS["right" if done == len(statuses) else "blank"][2]
        feedback.show(words, feedback.box(page, color))

    def vary(self, first: Any, *others: Any) -> Any:
        """The first option. `cardkit assign` writes each student's own in place of this call."""
        return first[0] if isinstance(first, range) and not others else first

    def unseal(self, name: str) -> None:
        """Run a cell that the author sealed, such as one that sets a secret rule."""
        if name not in self._sealed["cells"]:
            raise unknown("sealed cell", name, self._sealed["cells"])
        cell = self._sealed["cells"][name]
        made = run(cell["code"], {})
        # nbgrader puts the author's check cells back, and they need the private names too.
        names = made if under_nbgrader() else cell["names"]
        self._answers.update({name: made[name] for name in names if name in made})

    def _load(self, name: str) -> list[Question]:
        if not isinstance(name, str):
            raise CardkitError('Put the name of the question in quotes: check("its_name").')
        if name not in (known := self._sealed["questions"] | self._questions):
            raise unknown("question", name, known)
        if name not in self._questions:
            self._questions[name] = questions_in(self._sealed["questions"][name]["code"])
        return self._questions[name]

    def _ask(self, question: Question) -> None:
        super()._ask(question)
        name, answer = question.name, self._answers.get(question.name)
        self._questions[name] = [question]
        if not under_nbgrader() and (faults := question.faults(answer)):
            raise CardkitError("\n".join(f"{name}: {fault}" for fault in faults))
        self._report(question.mark(answer))

    def _report(self, result: Result) -> None:
        self.results[result.name] = result
        if under_nbgrader() and not result.passed:
            raise AssertionError(str(result))
        last = ("Still stuck?", self._last_hint()[1]) if self._sealed.get("hints") else None
        facts = {"question": result.name, "status": result.status}
        feedback.show(str(result), result.html(last), facts)

    def _last_hint(self) -> tuple[str, str]:
        """The way to the worked solution, as text and as HTML."""
        if not self._sealed.get("hints"):
            words = "There are no more hints for this question."
            return words, words
        place = f"solutions/{self._sealed['file']}"
        words = f"The worked solution is in {place}."
        if Path("..", place).is_file():
            link = tag("a", place, href=f"../{quote(place)}")
            return words, joined("The worked solution is in ", link, ".")
        words += (
            " Ask your instructor for it or, if you study alone, run `cardkit lab --solutions`."
        )
        return words, feedback.marked_up(words)
