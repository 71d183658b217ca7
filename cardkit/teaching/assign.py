"""`cardkit assign`: each student's own version of an exercise notebook, and the answer key."""

import re
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from html import escape
from pathlib import Path

from cardkit import files
from cardkit.errors import CardkitError, listed, quoted
from cardkit.teaching import build, checker, notebooks
from cardkit.teaching.values import plain, shown
from cardkit.teaching.worksheet import Worksheet, student_key

STYLE = (
    "body{font-family:sans-serif}table{border-collapse:collapse}"
    "td,th{border:1px solid #999;padding:.3em .6em;text-align:left;vertical-align:top}"
)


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
    if not sheet.exercises:
        raise CardkitError(f"{solutions} has no checks in it. Give a notebook from solutions/.")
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
                    row[exercise.name] = answer(exercise.name, exercise.solution, exercise.checks)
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


def folder_name(student: str) -> str:
    """An id as the name of a folder on any system. Different ids get different names."""
    name = re.sub(r"[^\w@.-]", "_", student).strip(".")[:60]
    if name == student and not re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)|$", name):
        return name
    return f"{sha256(student.encode(errors='replace')).hexdigest()[:6]}-{name}"


def _answer(name: str, solution: str, checks: str) -> str:
    answer = plain(checker.run(solution, {})[name])
    if not (result := checker.mark(name, checker.questions_in(checks), answer)).passed:
        raise CardkitError(f"Its solution fails its check: {result.words}")
    if isinstance(answer, str):
        return answer
    text = str(getattr(answer, "text", "")) or shown(answer, 2000)  # a rule is told by its text
    if re.fullmatch(r"-?\d+/\d+", text):
        return f"{text} = {float(answer):.4g}"
    return "as in the solution" if callable(answer) and text == name else text


def _key_page(title: str, rows: list[dict[str, str]]) -> str:
    def line(tag: str, texts: list[str]) -> str:
        cells = (escape(text).replace("\n", "<br>") for text in texts)
        return "<tr>" + "".join(f"<{tag}>{text}</{tag}>" for text in cells) + "</tr>\n"

    table = line("th", list(rows[0] if rows else ()))
    table += "".join(line("td", list(row.values())) for row in rows)
    heading = f"Answer key: {escape(title)}"
    return (
        f'<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>{heading}</title>'
        f"<style>{STYLE}</style>\n<h1>{heading}</h1>\n<table>\n{table}</table></html>\n"
    )
