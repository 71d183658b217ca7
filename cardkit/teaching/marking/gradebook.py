"""Filling one column of a Canvas or Moodle export, with every other cell as it was."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal

from cardkit.errors import CardkitError, listed, unknown
from cardkit.files import FilePath
from cardkit.teaching.marking import roster, sheets
from cardkit.teaching.marking.roster import Directory, Student
from cardkit.teaching.marking.sheets import heading_key

# What Canvas and Moodle put around an assignment's name.
BEFORE, AFTER = r"^[^:：]*[:：]", r"[(（](\d+|(?i:real))[)）]$"
NOT_POINTS = (
    r"(?i)\((percentage|letter|feedback)\)$|^(course total|last downloaded)"
    r"|^(section|institution|department|groups?)$"
)
EXCUSED = ("ex", "excused")


class Gradebook:
    """An export and the column to fill, found before any marking so that a slip costs no time."""

    def __init__(self, path: FilePath, column: str) -> None:
        self.sheet = sheet = roster.read_sheet(path)
        self.students = roster.students_in(sheet)
        points = next((row for row in sheet.body() if self._is_points_row(row)), None)
        fillable = {
            number: heading
            for number, heading in enumerate(sheet.headings)
            if heading
            and heading_key(heading) not in roster.HEADINGS
            and not re.search(NOT_POINTS, heading)
            and (points is None or heading_key(sheet.cell(points, number)) != "readonly")
        }
        self.column = self._find(column, fillable)
        self.heading = fillable[self.column]
        self.possible = (
            None if points is None else sheets.typed_mark(sheet.cell(points, self.column))
        )

    def _is_points_row(self, row: int) -> bool:
        return any(heading_key(cell) == "pointspossible" for cell in self.sheet.rows[row])

    def _find(self, name: str, fillable: dict[int, str]) -> int:
        for trimmings in "^$", AFTER, f"{BEFORE}|{AFTER}":
            found = [
                number
                for number, heading in fillable.items()
                if heading_key(re.sub(trimmings, "", heading)) == heading_key(name)
            ]
            if len(found) > 1:
                both = listed((repr(fillable[number]) for number in found), "or")
                raise CardkitError(f"The column {name!r} could be {both}. Give its whole heading.")
            if found:
                return found[0]
        if heading_key(name) in map(heading_key, self.sheet.headings):
            raise CardkitError(
                f"The column {name!r} of {self.sheet.path} does not take marks. "
                "Give an assignment's column, in points."
            )
        raise CardkitError(
            f"{unknown('column for marks called', name, fillable.values())} If the assignment "
            "is new, create it in your course first, and export the gradebook again."
        )

    def filled(self, marks: Sequence[tuple[Student, Decimal]]) -> tuple[bytes, list[str]]:
        """The new file, and a sentence for each student or mark that needs the instructor's eye."""
        directory = Directory(self.students)
        matches = [directory.find(who) for who, _ in marks]
        claims = Counter(found[0].row for found in matches if len(found) == 1)
        cells, notes = {}, []
        for (who, mark), found in zip(marks, matches, strict=True):
            mark = mark.quantize(Decimal("0.01"), ROUND_HALF_UP)
            if not found:
                notes.append(f"Submission without a student: {who}, with {mark}.")
            elif len(found) > 1:
                either = listed((f"{s} in row {s.row + 1}" for s in found), "or")
                notes.append(f"Not filled in: {who}, with {mark}, could be {either}.")
            elif claims[found[0].row] > 1:
                notes.append(f"Not filled in: {who}, with {mark}, is not the only {found[0]}.")
            elif (old := self.sheet.cell(found[0].row, self.column)).lower() in EXCUSED:
                notes.append(f"Left as excused: {found[0]}, who would have {mark}.")
            else:
                cells[found[0].row, self.column] = mark
                if old not in ("", "-") and sheets.typed_mark(old) != mark:
                    notes.append(f"Changed from {old} to {mark}: {found[0]}.")
        seen = {student.row for found in matches for student in found}
        notes += [f"Student without a submission: {s}." for s in self.students if s.row not in seen]
        return self.sheet.changed(cells), notes
