"""Making the students' copy of a solutions notebook."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any

from cardkit import files
from cardkit.errors import CardkitError, counted, listed
from cardkit.teaching import notebooks
from cardkit.teaching.authoring import nbgrader_labels
from cardkit.teaching.authoring.statements import (
    HIDDEN,
    SCHEME,
    SOLUTION,
    code,
    lines_in,
    needed,
    parse,
    regions,
    replaced,
    span,
)
from cardkit.teaching.authoring.worksheet import (
    Exercise,
    Worksheet,
    calls_to_check,
    for_students,
    is_unmarked_answer,
)
from cardkit.teaching.checks import checker
from cardkit.teaching.notebooks import Cell, Notebook, new_cell, tags

LOADER_ID = "cardkit-checks"
SEAL = re.compile(r'(?<=Checker\(")[A-Za-z0-9+/=]+')  # in the loader
ORIGINALS = ".originals"  # in notebooks/: the lessons as their author left them
KEPT_TAGS = ("raises-exception", "nbval-skip")
LOADER_NOTE = "# Run this cell first. Its long line holds the checks: leave that as it is."
BLANKS = {
    **dict.fromkeys(("choice", "cards", "rule"), '"..."  # your answer, between the quotes'),
    "written": 'r"""\n...\n"""',  # so that $\times$ is not read as a tab
    "log": '"""\n...\n"""',
}


def students_copy(
    sheet: Worksheet,
    student: str | None = None,
    *,
    values: Mapping[str, str] = {},
    feedback: bool = True,
    hints: bool = True,
    first: Iterable[Cell] = (),
) -> Notebook:
    """The notebook that a student gets: blanks for solutions, and the checks sealed in one cell."""
    sheet = sheet.version(student, values)
    checked = {exercise.check_cell: exercise for exercise in sheet.exercises.values()}
    setup = next((s for s in sheet.statements if "check" in s.binds and checked), None)
    sealed: dict[str, Any] = {"file": sheet.file, "hints": feedback and hints, "cells": {}}
    sealed["questions"] = {n: _sealed(e, feedback, hints) for n, e in sheet.exercises.items()}
    # The seal says whose copy it is, too, since an editor may drop the notebook's metadata.
    stamp = {} if student is None else {"student": student}
    cells, loader = list(first), None
    for number, cell in enumerate(labeled(sheet)["cells"]):
        with sheet.at(number):
            if "solution" in tags(cell):
                source = ""
            elif number in checked:
                worth = counted(checked[number].points, "point")
                source = f'check("{checked[number].name}")  # {worth}'
            elif cell["cell_type"] != "code":
                source = _prose(cell)
            elif "sealed" in tags(cell):
                if not setup or number <= setup.cell:
                    raise CardkitError("A sealed cell must come after check = Checker().")
                source = _seal_cell(sheet, number, sealed["cells"])
            else:
                source = _blanked(sheet, number)
        if source.strip():
            cells.append(_plain_cell(cell, source.strip("\n").rstrip()))
            if setup and setup.cell == number:
                loader = cells[-1]
    if setup:
        _load_checks_in(loader, checker.seal(sealed | stamp))
    if checked and not any("check.progress()" in cell["source"] for cell in cells):
        cells.append(new_cell("code", "check.progress()", "cardkit-progress"))
    copy = notebooks.new_notebook(cells)
    copy["metadata"]["cardkit"] = {
        "format": checker.FORMAT,
        "digest": notebooks.digest(copy),
        "questions": list(sheet.exercises),
    } | stamp
    return copy


def _sealed(exercise: Exercise, feedback: bool, hints: bool) -> dict[str, Any]:
    if not (feedback and exercise.public):
        return {"code": "", "form": [exercise.kind, exercise.among]}
    checks = exercise.public if hints else _without_hints(exercise.public)
    return {"code": checks, "model": exercise.model}


def seal_in(sources: Iterable[str]) -> dict[str, Any]:
    """What the code cells of a students' copy hold sealed, or nothing if that has been lost."""
    for source in sources:
        if found := re.search(r"""Checker\(\s*["']+([A-Za-z0-9+/=\s]+)""", source):
            with suppress(CardkitError):
                return checker.unseal(found[1])
    return {}


def _load_checks_in(cell: Cell | None, seal: str) -> None:
    """The checks share the cell of imports, unfolded, so that nobody runs on without them."""
    if cell is None or "Checker()" not in cell["source"]:
        raise CardkitError("Keep check = Checker() out of solutions and hidden tests.")
    before, _, after = cell["source"].rpartition("Checker()")
    cell["source"] = f'{LOADER_NOTE}\n{before}Checker("{seal}")  # fmt: skip{after}'
    cell["id"] = LOADER_ID


def labeled(sheet: Worksheet) -> Notebook:
    """The solutions notebook with the cell metadata that nbgrader reads."""
    notebook, labels, label = deepcopy(sheet.notebook), {}, nbgrader_labels.label
    for number, cell in enumerate(sheet.cells):
        if "solution" in tags(cell) or regions(cell["source"], SOLUTION):
            # nbgrader blanks a text cell only if it carries points.
            points = None if cell["cell_type"] == "code" else 0
            labels[number] = label(f"worked-{cell['id']}", True, points)
    by_hand: dict[int, float] = {}
    for name, exercise in sheet.exercises.items():
        answer = exercise.answer_cell
        if exercise.by_hand:
            by_hand[answer] = by_hand.get(answer, 0) + exercise.points
        labels[answer] = label(f"{name}-answer", True, by_hand.get(answer))
        labels[exercise.check_cell] = label(
            name, False, None if exercise.by_hand else exercise.points
        )
    for number, cell in enumerate(notebook["cells"]):
        nbgrader_labels.put(cell, labels.get(number))
    return notebook


def _plain_cell(cell: Cell, source: str) -> Cell:
    metadata = {key: value for key, value in cell["metadata"].items() if key == "nbgrader"}
    if kept := [tag for tag in tags(cell) if tag in KEPT_TAGS]:
        metadata["tags"] = kept
    pictures = {k: v for k, v in cell.get("attachments", {}).items() if k in source}
    plain = new_cell(cell["cell_type"], source, cell["id"], metadata)
    return plain | {"attachments": pictures} if pictures else plain


def _prose(cell: Cell) -> str:
    text = "" if is_unmarked_answer(cell) else for_students(cell["source"])
    if nbgrader_labels.instructors(cell).get("solution"):
        return f"{text.rstrip()}\n\n*Write your answer here.*"
    return text


def _seal_cell(sheet: Worksheet, number: int, sealed: dict[str, Any]) -> str:
    """Put a cell among the sealed ones, and give the code that stands in its place."""
    own = [s for s in sheet.statements if s.cell == number]
    whole = needed(own, [s for s in sheet.statements if s.cell < number])
    made = [s for s in own if not isinstance(s.node, ast.Import | ast.ImportFrom)]
    names = sorted({name for s in made for name in s.binds if not name.startswith("_")})
    if not names or any(s.solved or s.hidden for s in whole):
        raise CardkitError("A sealed cell must set some name, and cannot depend on a solution.")
    key = names[0] if names[0] not in sealed else f"{names[0]}-{len(sealed) + 1}"
    sealed[key] = {"code": code(whole), "names": names}
    sets = listed(names) if len(listed(names)) < 60 else "things"
    return f'# This sets {sets} without showing you how.\ncheck.unseal("{key}")'


def _blanked(sheet: Worksheet, number: int) -> str:
    """A code cell with blanks for its solutions, and without its hidden checks."""
    source = sheet.cells[number]["source"]
    if is_unmarked_answer(sheet.cells[number]):
        source = f"### BEGIN SOLUTION\n{source}\n### END SOLUTION"
    lines = source.split("\n")
    tree, _ = parse(source)
    asked = {name: e.kind for name, e in sheet.exercises.items() if e.answer_cell == number}
    gaps: dict[int, str] = {}
    gone = lines_in(source, SOLUTION, HIDDEN, SCHEME)
    for part in regions(source, SOLUTION):
        inside = [n for n in ast.walk(tree) if isinstance(n, ast.stmt) and n.lineno - 1 in part]
        indent = " " * min((node.col_offset for node in inside), default=0)
        if indent:
            returns = any(isinstance(node, ast.Return) for node in inside)
            gaps[part.start] = f"{indent}{'return ' if returns else ''}...  # your code"
        else:
            blanks = list(_blanks(inside, asked, lines)) or ["# your code"]
            apart = "\n\n\n" if any(blank.startswith("def ") for blank in blanks) else "\n"
            gaps[part.start] = apart.join(blanks)
    kept = [gaps.get(n, line) for n, line in enumerate(lines) if n in gaps or n not in gone]
    blanked = "\n".join(kept)
    parse(blanked)  # markers in the middle of a statement would leave half of it
    return blanked


def _blanks(solution: list[ast.stmt], asked: dict[str, str], lines: list[str]) -> Iterator[str]:
    """A blank for each answer that a solution sets. A function keeps its heading and docstring."""
    stored = {
        part.id
        for node in solution
        if node.col_offset == 0 and not isinstance(node, ast.FunctionDef)
        for part in ast.walk(node)
        if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)
    }
    defined = {n.name: n for n in solution if isinstance(n, ast.FunctionDef | ast.ClassDef)}
    for name, kind in asked.items():
        if isinstance(node := defined.get(name), ast.FunctionDef):
            end = span(node.body[0]).stop if ast.get_docstring(node) else span(node.body[0]).start
            heading = lines[node.lineno - 1 : end] or [f"def {name}({ast.unparse(node.args)}):"]
            kept = [line for line in heading if not line.lstrip().startswith("#")]
            yield "\n".join([*kept, "    return ...  # your code"])
        elif name in stored or node:
            yield f"{name} = {BLANKS.get(kind, '...  # your answer')}"


def _without_hints(source: str) -> str:
    calls = [call for _, call in calls_to_check(ast.parse(source))]
    hints = [word.value for call in calls for word in call.keywords if word.arg == "hints"]
    for node in sorted(hints, key=lambda node: node.lineno, reverse=True):
        source = replaced(source, node, "[]")
    return source


def notebooks_in(folder: Path) -> list[Path]:
    """The notebooks in a folder, without the copies that `cardkit fresh` has kept."""
    found = sorted(folder.glob("*.ipynb"), key=lambda path: path.name)
    return [path for path in found if not re.search(r"^\.|\.old-\d+$", path.stem)]


def exercises_path(solutions: Path) -> Path:
    if solutions.resolve().parent.name != "solutions":
        raise CardkitError(f"Move {solutions} into a folder called solutions, and try again.")
    return solutions.resolve().parents[1] / "exercises" / solutions.name


def holds_work(path: Path) -> bool:
    """Has anyone typed in this students' copy since it was made? If in doubt, they have."""
    try:
        notebook = notebooks.read(path)
    except CardkitError:
        return path.exists()
    return notebooks.about(notebook).get("digest") != notebooks.digest(notebook)


def build(solutions: Path, *, write: bool = True) -> str:
    """Bring one students' copy up to date. Says "current", "built", "stale" or "holds work"."""
    copy, path = students_copy(Worksheet.read(solutions)), exercises_path(solutions)
    if holds_work(path):
        return "holds work"
    if path.exists() and notebooks.read(path) == copy:
        return "current"
    if write:
        notebooks.write(path, copy)
    return "built" if write else "stale"


def keep_originals(course: Path) -> None:
    """Copy a course's lessons to where `cardkit fresh` finds them, with or without git."""
    for lesson in notebooks_in(course / "notebooks"):
        data = files.read_bytes(lesson, notebooks.MAX_BYTES)
        files.write(lesson.parent / ORIGINALS / lesson.name, data)
