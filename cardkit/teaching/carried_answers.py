"""A student's answers, found by name in one notebook and written into a newer one."""

import ast
import re
from contextlib import suppress
from functools import cached_property

from cardkit.errors import CardkitError
from cardkit.teaching.authoring.statements import Statement, code, needed, span, statements
from cardkit.teaching.notebooks import Notebook, free_id, new_cell

ASKED = re.compile(r"""(?m)^check\(["'](\w+)["']\)|^(\w+) = your_turn\.check\(""")
BLANK = re.compile(r"""(?s)(\w+ =|def \w+\(.*?:\s+(['"].*['"]\s+)?return) ['"\\n]*\.\.\.['"\\n]*""")


class Answers:
    """The questions of an exercise notebook, or the turns of a lesson."""

    def __init__(self, notebook: Notebook) -> None:
        self.notebook, self.cells = notebook, list(notebook["cells"])  # as they were at first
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

    def cells_for(self, name: str) -> tuple[int, range] | None:
        """The cell for a question's answer, and all the cells from its words to its check."""
        sets = re.compile(rf"(?m)^(def {re.escape(name)}\(|{re.escape(name)} *=)")
        found = {s.cell for s in self.statements if name in s.binds}
        found |= {number for number, source in self.code.items() if sets.search(source)}
        check = self.checks[name]
        start = max((number for number in self.checks.values() if number < check), default=0)
        own = [number for number in found if start < number <= check < len(self.cells)]
        if not own:  # its cell is shared with the question before, or its check has gone
            cell = min(found, key=lambda number: (number > check, -number), default=None)
            return None if cell is None else (cell, range(0))
        words = [n for n in range(start, min(own)) if self.cells[n]["cell_type"] == "markdown"]
        first = min(own) if min(own) == check else max(words, default=start) + 1
        return min(own), range(first, check)

    def is_answered(self, name: str) -> bool:
        found = self.cells_for(name)
        return bool(
            found and not (self._is_blank(name, found[0]) and found[1].stop <= found[0] + 1)
        )

    def _is_blank(self, name: str, cell: int) -> bool:
        setting = [s for s in self._in(cell) if name in s.binds and not ASKED.match(s.text)]
        return bool(setting and BLANK.fullmatch(ast.unparse(setting[-1].node)))

    def _in(self, cell: int) -> list[Statement]:
        return [statement for statement in self.statements if statement.cell == cell]

    def take(self, name: str, old: "Answers") -> bool:
        """Put in the answer from another notebook, if it has one, and the cells added around it."""
        theirs, ours = old.cells_for(name), self.cells_for(name)
        if not (theirs and ours and old.is_answered(name)):
            return False
        (source, around), place = theirs, ours[0]
        have = {
            text
            for cell in self.notebook["cells"]
            for text in (cell["id"], cell["source"].strip(), "")
        }
        added = [
            n
            for n in around
            if n != source and not have & {old.cells[n]["id"], old.cells[n]["source"].strip()}
        ]
        if old.code[source] == self.code[place] and not added:
            return False
        # What these cells need and this notebook lacks comes along, such as an import.
        used = [s for s in old.statements if s.cell in (source, *added)]
        earlier = [s for s in old.statements if s.cell < min([source, *added])]
        here = [s for s in self.statements if s.cell <= place]
        provided = {bound for s in here for bound in s.binds}
        helpers = [
            s for s in needed(used, earlier) if s in earlier and (s.binds | s.changes) - provided
        ]
        cell, cells = self.cells[place], self.notebook["cells"]
        cell["source"] = self._merged(name, place, old, source)
        above = [old.cells[n] for n in added if n < source]
        if helpers:
            id = free_id(name, {cell["id"] for cell in cells})
            above.insert(0, new_cell("code", code(helpers), id))
        below = [old.cells[n] for n in added if n > source]
        at = cells.index(cell)
        cells[at : at + 1] = [*above, cell, *below]
        return True

    def _merged(self, name: str, place: int, old: "Answers", source: int) -> str:
        """The student's cell in place of the blank, under the values that the new cell gives."""
        given = [s for s in self._in(place) if name not in s.binds]
        names = {bound for s in given for bound in s.binds}
        texts = {s.text for s in given}
        stale = [s for s in old._in(source) if s.text in texts or (s.binds and s.binds <= names)]
        gone = {line for s in stale for line in span(s.node)}
        own = [line for n, line in enumerate(old.code[source].split("\n")) if n not in gone]
        current = self.cells[place]["source"]  # with any answer taken before this one
        blanks = [s for s in statements(current) if name in s.binds]
        blank = {line for s in blanks for line in span(s.node)}
        lines, start = current.split("\n"), min(blank, default=0)
        after = [line for n, line in enumerate(lines) if n >= start and n not in blank]
        parts = ("\n".join(part).strip("\n") for part in (lines[:start], own, after))
        return "\n\n".join(filter(None, parts))
