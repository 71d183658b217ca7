"""`cardkit assign`: each student's own version of an exercise notebook, and the answer key."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from cardkit import files
from cardkit.errors import CardkitError, counted
from cardkit.markup import lines, table, tag
from cardkit.teaching import notebooks
from cardkit.teaching.authoring import build
from cardkit.teaching.authoring.worksheet import Exercise, Worksheet
from cardkit.teaching.checks.equal_answers import plain, shown
from cardkit.teaching.install_cell import install_cell, site_address
from cardkit.teaching.marking.assignment import Assignment, Copy
from cardkit.teaching.marking.roster import Directory, Student, folder_name, name_keys, student_key
from cardkit.teaching.printing import page


def assign(
    solutions: Path,
    students: Sequence[Student],
    folder: Path,
    *,
    feedback: bool | None = None,
    hints: bool | None = None,
    url: str | None = None,
) -> list[str]:
    """Write a copy for each student under folder/NOTEBOOK/. Gives the lines of a report.

    A student keeps the values that they were first given, and a choice that is None is as before.
    """
    sheet, record = Worksheet.read(solutions), Assignment.of(solutions)
    sheet.require_questions()
    place = Path(os.path.relpath(folder.resolve(), solutions.resolve().parent)).as_posix()
    is_new = all(copy.folder != place for copy in record.copies.values())
    for copy in _unrecorded(folder / solutions.stem, sheet, place) if is_new else []:
        record.copies.setdefault(student_key(copy.id), copy)
    recorded = Directory(copy.student for copy in record.copies.values())
    earlier = [copy for copy in record.copies.values() if copy.folder == place]
    usual = earlier[-1] if earlier else Copy("", "", {}, {}, {}, place, True, True, "")
    said, to_write = [], {}
    for student in students:
        old = record.copy_for(student.id) or record.copy_for(_other_id(student, recorded))
        like = old if old and old.folder == place else usual
        id = old.id if old else student.id
        path = folder / solutions.stem / folder_name(id) / solutions.name
        if build.holds_work(path):
            said.append(f"{path}: left alone, because someone has worked in it.")
            continue
        record.copies.pop(student_key(id), None)
        record.copies[student_key(id)] = to_write[path] = Copy(
            id,
            student.name or (old.name if old else ""),
            (old.ids if old else {}) | student.ids,
            values=sheet.values(id) | (old.values if old else {}),
            checks=old.checks if old else {},
            folder=place,
            feedback=like.feedback if feedback is None else feedback,
            hints=like.hints if hints is None else hints,
            url=like.url if url is None else site_address(url),
        )
    rows, made = [], {}
    for copy in record.copies.values():
        if copy.folder == place:
            version = sheet.version(copy.id, copy.values)
            copy.checks = copy.checks or {n: e.digest for n, e in version.exercises.items()}
            rows.append(_key_row(sheet, version, copy))
    for path, copy in to_write.items():
        first = [install_cell(copy.url)] if copy.url else []
        made[path] = build.students_copy(
            sheet,
            copy.id,
            values=copy.values,
            feedback=copy.feedback,
            hints=copy.hints,
            first=first,
        )
    last = f"Keep {record.path} beside the notebook: it says who got which version."
    if os.access(solutions.parent, os.W_OK):
        record.save()  # first, so that no copy exists without it
    else:
        last = f"{solutions.parent} is read-only, so no record is kept. Do not edit `check.vary`."
    for path, notebook in made.items():
        notebooks.write(path, notebook)
    key = folder / f"{solutions.stem}-key.html"  # outside the folder that is handed out
    write = files.write_keeping_old if is_new else files.write
    write(key, _key_page(solutions.stem, rows))
    said.append(f"Wrote {counted(len(made), 'notebook')} under {folder / solutions.stem}.")
    for flag in "feedback", "hints":
        if without := sum(not getattr(copy, flag) for copy in to_write.values()):
            said[-1] += f" {'All' if without == len(made) else without} without {flag}."
    said.append(f"The answer key for {counted(len(rows), 'student')} is {key}. Do not hand it out.")
    return [*said, last]


def _unrecorded(folder: Path, sheet: Worksheet, place: str) -> list[Copy]:
    """The copies that the first release, which kept no record, wrote here."""
    found = []
    for path in sorted(folder.glob("*/*.ipynb")):
        with suppress(CardkitError):
            notebook = notebooks.read(path)
            seal = build.seal_in(cell["source"] for cell in notebook["cells"])
            id = notebooks.about(notebook).get("student")
            if seal and isinstance(id, str) and "student" not in seal:
                feedback = any(question["code"] for question in seal["questions"].values())
                flags = feedback, bool(seal.get("hints")), ""
                found.append(Copy(id, "", {"id": id}, sheet.values(id), {}, place, *flags))
    return found


def _other_id(student: Student, recorded: Directory) -> str | None:
    """The id under which an earlier roster listed this student, if it surely did."""
    found = recorded.find(Student("", "", student.ids))
    same = [one.id for one in found if name_keys(one.name) & name_keys(student.name)]
    return same[0] if len(same) == 1 else None


def _key_row(sheet: Worksheet, version: Worksheet, copy: Copy) -> dict[str, str]:
    chosen = [version.statements[sheet.statements.index(s)] for _, s, *_ in sheet.variations()]
    row = {"Student": copy.name, "Id": copy.id, "Given": "\n".join(s.text for s in chosen)}
    for exercise in version.exercises.values():
        if not exercise.by_hand:
            try:
                row[exercise.name] = worked_answer(exercise)
            except Exception as error:
                raise CardkitError(
                    f"Nothing was written: {exercise.name} is at fault in the version for "
                    f"{copy.id}. {error}\n{row['Given']}"
                ) from None
    return row


@cache  # many students share a version of a question
def worked_answer(exercise: Exercise) -> str:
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
