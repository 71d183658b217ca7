"""A student's answers, found by name in one notebook and written into a newer one."""

import ast
import re
from contextlib import suppress
from functools import cached_property

from cardkit.errors import CardkitError
from cardkit.teaching.authoring.statements import Statement, needed, span, statements
from cardkit.teaching.notebooks import Notebook

ASKED = re.compile(r"""(?m)^check\(["'](\w+)["']\)|^(\w+) = your_turn\.check\(""")
BLANK = re.compile(r"""(?s)(\w+ =|def \w+\(.*?:\s+(['"].*['"]\s+)?return) ['"\\n]*\.\.\.['"\\n]*""")


class Answers:
    """The questions of an exercise notebook, or the turns of a lesson."""

    def __init__(self, notebook: Notebook) -> None:
        self.cells = notebook["cells"]
        self.code = {n: c["source"] for n, c in enumerate(self.cells) if c["cell_type"] == "code"}
        self.checks = {  # the cell of each question's check
            question or turn: number
            for number, source in self.code.items()
            for question, turn in ASKED.findall(source)
        }
        listed = notebook["metadata"].get("cardkit", {}).get("questions", ())
        self.checks = dict.fromkeys(map(str, listed), len(self.cells)) | self.checks

    @cached_property
    def statements(self) -> list[Statement]:
        found: list[Statement] = []
        for number, source in self.code.items():
            with suppress(CardkitError):  # a cell that is not Python yet is carried as it stands
                found += statements(source, number)
        return found

    def cells_for(self, name: str) -> list[int]:
        """The cells that set a name, the likeliest first: those before its check, latest first."""
        sets = re.compile(rf"(?m)^(def {name}\(|{name} *=)")
        found = {s.cell for s in self.statements if name in s.binds}
        found |= {number for number, source in self.code.items() if sets.search(source)}
        return sorted(found, key=lambda number: (number > self.checks[name], -number))

    def answer_cell(self, name: str) -> int | None:
        """The cell that holds the student's answer; None if it is still blank."""
        for number in self.cells_for(name):
            setting = [s for s in self._in(number) if name in s.binds and not ASKED.match(s.text)]
            if not setting or not BLANK.fullmatch(ast.unparse(setting[-1].node)):
                return number
        return None

    def _in(self, cell: int) -> list[Statement]:
        return [statement for statement in self.statements if statement.cell == cell]

    def take(self, name: str, old: "Answers") -> bool:
        """Put the answer from another notebook in place of this one's blank, if there is one."""
        source, places = old.answer_cell(name), self.cells_for(name)
        if source is None or not places or old.code[source] == self.code[places[0]]:
            return False
        place, theirs = places[0], old._in(source)
        here = [s for s in self.statements if s.cell <= place and name not in s.binds]
        provided = {bound for s in here for bound in s.binds} | {name}
        # What the answer needs and this notebook lacks comes along, such as an import.
        helpers = needed(theirs, [s for s in old.statements if s.cell < source])[
            : -len(theirs) or 0
        ]
        helpers = [s for s in helpers if (s.binds | s.changes) - provided]
        # The values that this cell gives are the new question's, and replace the old ones.
        given = [s for s in self._in(place) if name not in s.binds]
        names = {bound for s in given for bound in s.binds if bound not in self.checks}
        texts = {s.text for s in given}
        stale = [s for s in theirs if s.text in texts or (s.binds and s.binds <= names)]
        gone = {line for s in stale for line in span(s.node)}
        own = [line for n, line in enumerate(old.code[source].split("\n")) if n not in gone]
        current = self.cells[place]["source"].split("\n")  # with any answer taken before this one
        blanks = [s for s in statements("\n".join(current)) if name in s.binds]
        lines = {line for s in blanks for line in span(s.node)}
        start = min(lines, default=len(current))
        after = [line for n, line in enumerate(current) if n > start and n not in lines]
        parts = [current[:start], [s.text for s in helpers], own, after]
        self.cells[place]["source"] = "\n\n".join(
            text for part in parts if (text := "\n".join(part).strip("\n"))
        )
        return True
