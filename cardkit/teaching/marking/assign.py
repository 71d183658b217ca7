"""`cardkit assign`: each student's own version of an exercise notebook, and the answer key."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from cardkit import files
from cardkit.errors import CardkitError, listed, quoted
from cardkit.markup import lines, table, tag
from cardkit.teaching import notebooks
from cardkit.teaching.authoring import build
from cardkit.teaching.authoring.worksheet import Exercise, Worksheet
from cardkit.teaching.checks.equal_answers import plain, shown
from cardkit.teaching.marking.roster import folder_name, student_key
from cardkit.teaching.printing import page


def assign(
    solutions: Path,
    students: Mapping[str, str],
    folder: Path,
    *,
    feedback: bool = True,
    hints: bool = True,
) -> tuple[Path, list[Path]]:
    """Write a copy for each student (given as id: name) under folder/NOTEBOOK/.

    Gives the answer key's path, and the copies that were left alone because they hold work.
    """
    sheet = Worksheet.read(solutions)
    sheet.require_questions()
    seen: dict[str, str] = {}
    for student in students:
        if (first := seen.setdefault(student_key(student), student)) != student:
            both = listed(map(quoted, (first, student)))
            raise CardkitError(f"The ids {both} count as one. Give each student their own.")
    answer = cache(_answer)  # many students share a version of a question
    rows, copies = [], {}
    for student, name in students.items():
        version = sheet.version(student)
        chosen = [version.statements[sheet.statements.index(s)] for _, s, *_ in sheet.variations()]
        row = {"Student": name, "Id": student, "Given": "\n".join(s.text for s in chosen)}
        for exercise in version.exercises.values():
            if not exercise.by_hand:
                try:
                    row[exercise.name] = answer(exercise)
                except Exception as error:
                    raise CardkitError(
                        f"Nothing was written: {exercise.name} is at fault in the version for "
                        f"{student}. {error}\n{row['Given']}"
                    ) from None
        rows.append(row)
        path = folder / solutions.stem / folder_name(student) / solutions.name
        copies[path] = build.students_copy(sheet, student, feedback=feedback, hints=hints)
    kept = [path for path in copies if build.holds_work(path)]
    for path, copy in copies.items():
        if path not in kept:
            notebooks.write(path, copy)
    key = folder / f"{solutions.stem}-key.html"  # outside the folder that is handed out
    files.write(key, _key_page(solutions.stem, rows))
    return key, kept


def _answer(exercise: Exercise) -> str:
    """The worked answer as it stands in the key, once it has passed its check."""
    answer = plain(exercise.solve())
    if not (result := exercise.mark(answer)).passed:
        raise CardkitError(f"Its solution fails its check: {result.words}")
    if isinstance(answer, str):
        return answer
    text = str(getattr(answer, "text", "")) or shown(answer, 2000)  # a rule is told by its text
    if re.fullmatch(r"-?\d+/\d+", text):
        return f"{text} = {float(answer):.4g}"
    return "as in the solution" if callable(answer) and text == exercise.name else text


def _key_page(title: str, rows: list[dict[str, str]]) -> bytes:
    cells = ([lines(text.split("\n")) for text in row.values()] for row in rows)
    heading = f"Answer key: {title}"
    return page(heading, tag("main.key", tag("h1", heading), table(rows[0] if rows else (), cells)))
