"""When an answer goes to a person, and not to a zero. Each reason is in words for the student."""

import re

from cardkit.teaching.authoring.build import LOADER_ID, seal_in
from cardkit.teaching.authoring.worksheet import Exercise, Worksheet
from cardkit.teaching.install_cell import INSTALL_ID
from cardkit.teaching.marking.assignment import Copy
from cardkit.teaching.marking.watchdog import NOT_REACHED, Outcome
from cardkit.teaching.marking.work import Work
from cardkit.teaching.notebooks import Cell

# Errors that may come from a slip of the pen, or from how the notebook was run for marking.
UNTYPED = re.compile(r"`(Syntax|Indentation|Tab|Name)Error")
ABSENT = re.compile(r"`(FileNotFound|ModuleNotFound|Import)Error")


class Comparison:
    """A student's notebook beside the copy that they should have had."""

    def __init__(
        self, work: Work, version: Worksheet, copy: list[Cell], given: Copy | None
    ) -> None:
        self.work, self.version, self.copy, self.given = work, version, copy, given
        self.ours = Work(seal=seal_in(cell["source"] for cell in copy))
        self.places = {cell["id"]: place for place, cell in enumerate(copy)}
        texts = {_text(cell["source"]): place for place, cell in enumerate(copy)}
        self.found: set[int] = set()  # the places of our cells that they have
        self.typed: list[tuple[float, str]] = []  # what else they have, and about where
        at = -1
        for number, (id, kind, source) in enumerate(work.cells, 1):
            if id == INSTALL_ID:
                continue
            id = LOADER_ID if seal_in([source]) else id
            place = self.places.get(id, texts.get(_text(source)))  # an editor may drop the ids
            if place is not None:
                self.found.add(at := place)
            # Where our own words are not all there, it is we who have changed them.
            our_prose = place is not None and copy[place]["cell_type"] == kind == "markdown"
            reworded = our_prose and _text(copy[at]["source"]) not in _text(source)
            if source.strip() and _text(source) not in texts and not reworded:
                if number in work.pictures:
                    source += f"\n[Open the notebook to see picture {work.pictures[number]}.]"
                self.typed.append((at + 0.5 if place is None else place, source))

    def check_place(self, exercise: Exercise) -> int:
        return self.places[self.version.cells[exercise.check_cell]["id"]]

    def near(self, exercise: Exercise, after: bool = True) -> list[str]:
        """The cells that the student added or changed, from the check before to this one's.

        With `after`, so do those just after its check, and those added at the top or the end,
        which may be for any question.
        """
        end = self.check_place(exercise)
        checks = [self.check_place(other) for other in self.version.exercises.values()]
        start = max([self.places[LOADER_ID], *(place for place in checks if place < end)])
        first = min(other.answer_cell for other in self.version.exercises.values())
        first_prompt = self.places[self.version.cells[first]["id"]] - 1
        cells = []
        for place, source in self.typed:
            at_top = place < first_prompt and place not in self.found
            loose = at_top or end < place < end + 1 or place > max(checks)
            if start < place <= end or (after and loose):
                cells.append(source)
        return cells

    def doubt(self, exercise: Exercise, outcome: Outcome, notes: list[str]) -> str:
        """Why the machine's mark for this answer cannot be trusted, if it cannot."""
        name, status = exercise.name, outcome.status
        theirs = self.work.sealed("questions", name)
        if status == "unchecked":
            return "The check itself failed."
        if outcome.overwritten:
            silent = theirs == "" or (theirs is None and self.given and not self.given.feedback)
            if silent and not exercise.by_hand:
                return "Its name was used again after the check, so there are two answers."
        if status in ("right", "handed in"):
            return ""
        if outcome.unreadable:
            return "The answer could not be read."
        as_sealed = bool(theirs) and theirs == exercise.public
        if not as_sealed and (reason := self._difference(exercise)):
            return f"{reason} The notebook may be from another edition, or another student's."
        # A hidden or corrected check may well fail an answer that the student's own passed.
        stricter = exercise.public != exercise.checks or not (as_sealed or self._as_given(exercise))
        if name in self.work.saw_right and not (stricter and status == "wrong"):
            return "Its check said Right when the notebook was saved, but not when run afresh."
        if status == "blank":
            if self.near(exercise):
                return "No answer could be found, but something was typed beside it."
            if outcome.message and self.check_place(exercise) not in self.found:
                return "Its cells are not in the notebook."
            return ""
        code = "\n".join(self.work.code.values())
        settings = re.findall(rf"(?m)^\s*(?:{name} *=|def {name}\b|for {name}\b)", code)
        if len(settings) > 1 and not re.search(rf"check\(\s*['\"]{name}['\"]", code):
            return "Its name is set more than once, and its check is gone."
        if outcome.message.startswith("Trying this") and exercise.public != exercise.checks:
            return "It had to be stopped, perhaps only by a hidden check."
        if any(ABSENT.search(words) for words in [outcome.message, *notes]):
            return "The notebook needs a file or a package that was not there."
        recalled = "Out[" in self.work.code.get(outcome.cell, "")  # its numbers were of their run
        if recalled or (status == "stopped" and UNTYPED.search(outcome.message)):
            return "Python could not read or run what was typed."
        if outcome.message == NOT_REACHED:
            return "The notebook was stopped before this question."
        return ""

    def _as_given(self, exercise: Exercise) -> bool:
        return bool(self.given and self.given.checks.get(exercise.name) == exercise.digest)

    def _difference(self, exercise: Exercise) -> str:
        """How the student's question differs from the one that is being marked."""
        work = self.work
        if work.seal and work.sealed("questions", exercise.name) is None:
            return "This question is not in the notebook."
        handed_out = _lines([cell["source"] for cell in self.copy if cell["cell_type"] == "code"])
        needed = handed_out & _lines([exercise.checks])
        values = {line for line in needed if re.match(r"\w[\w,]*=", line)}
        secrets = [
            name
            for name, cell in self.ours.seal["cells"].items()
            if work.seal and work.sealed("cells", name) != cell["code"]
            if _lines([cell["code"]]) & _lines([exercise.checks])
        ]
        if secrets or values - _lines(list(work.code.values())):
            return "This question was set with other values."
        texts = [_text(source) for _, kind, source in work.cells if kind == "markdown"]
        asked = any(_text(exercise.prompt) in text for text in texts)
        if texts and not asked and not self._as_given(exercise):
            return "This question was worded differently."
        return ""


def _text(source: str) -> str:
    """A cell without its spacing, or the little that the copies of two releases differ in."""
    return "".join(re.sub(r'# [\d.]+ points?$|\br(?=""")', "", source).split())


def _lines(sources: list[str]) -> set[str]:
    return {_text(line.split("  #")[0]) for source in sources for line in source.split("\n")}
