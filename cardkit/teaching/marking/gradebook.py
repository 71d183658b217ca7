"""Filling one column of a gradebook's export, with every other cell as it was."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal

from cardkit.errors import CardkitError, listed, unknown
from cardkit.files import FilePath
from cardkit.inputs import tidy
from cardkit.teaching.marking import roster, sheets
from cardkit.teaching.marking.roster import Directory, Student
from cardkit.teaching.marking.sheets import heading_key

# How each system heads an assignment's column.
HEADINGS = {
    "Canvas": r"(?P<name>.+?) ?\(\d{5,}\)",  # in Canvas's own export, any number
    "Moodle": r"(?P<whole>[^:]*: *(?P<name>.+?)) ?\(\D+\)",
    "Moodle, an item added by hand": r"(?P<name>.+?) ?\(real\)",
    "Blackboard": r"(?P<name>.+?) ?\[Total Pts: *(?P<most>[\d.,]+) Score\] ?(\|\d+)?",
    "Brightspace": r"(?P<name>.+?) Points Grade( <Numeric Max ?Points: *(?P<most>[\d.,]+).*>)?",
}
NOT_POINTS = (
    r"(?i)\((percentage|letter|feedback)\)$|^(course total|last (downloaded|modified|access))"
    r"|^(section|institution|department|groups?|status|maximum grade|grade can be changed"
    r"|feedback comments|availability|end-of-line indicator)$"
    r"|\[Total Pts: *(up to|[\d.,]+ (Percentage|Letter|Text))"
)
EXCUSED = ("ex", "excused", "exempt")
NO_MARK = ("", "-", "needs grading", "in progress")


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
        most = self._parts(self.heading).get("most")
        if points is not None:
            most = sheet.cell(points, self.column)
        most = most or sheet.cell(self.students[0].row, sheet.column("maximumgrade"))
        self.possible = sheets.typed_mark(most)
        self.count = 0  # of the marks filled in

    def _is_points_row(self, row: int) -> bool:
        return any(heading_key(cell) == "pointspossible" for cell in self.sheet.rows[row])

    def _parts(self, heading: str) -> dict[str, str]:
        """The assignment's name in a heading, and what else its system puts there."""
        forms = list(HEADINGS.values())
        if roster.is_from_canvas(self.sheet):
            forms = [r"(?P<name>.+?) ?\(\d+\)"]
        matches = (re.fullmatch(form, tidy(heading), re.IGNORECASE) for form in forms)
        return next((found.groupdict("") for found in matches if found), {})

    def _find(self, name: str, fillable: dict[int, str]) -> int:
        exact = [number for number, heading in fillable.items() if heading == name.strip()]
        whole = [number for number, heading in fillable.items() if _alike(heading, name)]
        named = [
            number
            for number, parts in ((n, self._parts(heading)) for n, heading in fillable.items())
            if _alike(parts.get("name", ""), name) or _alike(parts.get("whole", ""), name)
        ]
        if len(found := exact or whole or named) > 1:
            both = listed((repr(fillable[number]) for number in found), "or")
            raise CardkitError(f"The column {name!r} could be {both}. Give its whole heading.")
        if found:
            return found[0]
        if any(_alike(heading, name) for heading in self.sheet.headings):
            raise CardkitError(
                f"The column {name!r} of {self.sheet.path} does not take marks. "
                "Give an assignment's column, in points."
            )
        raise CardkitError(
            f"{unknown('column for marks called', name, fillable.values())} If the assignment "
            "is new, create it in your course first, and export the gradebook again."
        )

    def filled(self, marks: Sequence[tuple[Student, Decimal | None]]) -> tuple[bytes, list[str]]:
        """The new file, and a sentence for each student or mark that needs the instructor's eye.

        A mark of None is not known yet, and leaves its cell as it was.
        """
        directory = Directory(self.students)
        matches = [directory.find(who) for who, _ in marks]
        claims = Counter(found[0].row for found in matches if len(found) == 1)
        cells, notes = {}, []
        for (who, mark), found in zip(marks, matches, strict=True):
            if mark is None:
                notes.append(f"Not filled in until you have looked at the work: {who}.")
                continue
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
                if old.lower() not in NO_MARK and sheets.typed_mark(old) != mark:
                    notes.append(f"Changed from {old} to {mark}: {found[0]}.")
        seen = {student.row for found in matches for student in found}
        notes += [f"Student without a submission: {s}." for s in self.students if s.row not in seen]
        self.count = len(cells)
        return self.sheet.changed(cells), notes


def _alike(heading: str, name: str) -> bool:
    """Do they differ only in ways that nobody means? Lab 1.1 is not Lab 11, nor C++ C."""
    pieces = re.compile(r"\d+(?:[.,:/-]\d+)*|[^\W\d_]+|[+#*%]|-$").findall
    return bool(heading) and pieces(tidy(heading)) == pieces(tidy(name))
