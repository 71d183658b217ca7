"""The marks.csv that `cardkit grade` wrote, read back for an instructor's own notebook."""

from cardkit.errors import CardkitError, quoted
from cardkit.files import FilePath
from cardkit.teaching.marking import sheets
from cardkit.teaching.marking.roster import FOOTERS, student_key


def read_marks(path: FilePath, questions: list[str]) -> dict[str, list[float]]:
    """Each student's marks for these questions. Ids are in one form, so two files can be joined."""
    keys = {name: sheets.heading_key(name) for name in ["student", *questions]}
    sheet = sheets.read(path, set(keys.values()).__contains__, "student and the questions")
    columns = {name: sheet.column(key) for name, key in keys.items()}
    if lacking := [name for name, column in columns.items() if column is None]:
        raise CardkitError(f"{path} has no column {lacking[0]}. Is it the right marks.csv?")
    marks: dict[str, list[float]] = {}
    for row in sheet.body():
        student = student_key(sheet.cell(row, columns["student"]))
        if student and student in FOOTERS:
            continue
        if not student or student in marks:
            raise CardkitError(f"{sheet.place(row)} needs a student of its own, or else delete it.")
        marks[student] = []
        for name in questions:
            typed = sheet.cell(row, columns[name])
            if (mark := sheets.typed_mark(typed)) is None:
                raise CardkitError(
                    f"{sheet.place(row)}: {quoted(typed)} is not a mark for {name}. "
                    "Finish marking, and run `cardkit grade` again."
                )
            marks[student].append(float(mark))
    return marks
