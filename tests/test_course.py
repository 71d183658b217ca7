"""`cardkit check` on the shipped course. nbval does the running, with tests/prose_plugin.py."""

import nbformat
import pytest

from cardkit.files import shipped
from cardkit.teaching import build, notebooks, verify
from cardkit.teaching.worksheet import Worksheet


def each(*parts):
    paths = [path for part in parts for path in build.notebooks_in(shipped(part))]
    return pytest.mark.parametrize("path", paths, ids=lambda p: f"{p.parent.name}/{p.stem}")


@each("notebooks", "exercises", "solutions")
def test_cardkit_check_finds_nothing(path):
    assert list(verify.faults(path, run=False)) == []


@each("notebooks", "exercises", "solutions")
def test_only_key_outputs_are_stored(path):
    notebook = nbformat.reads(path.read_text(encoding="utf-8"), as_version=4)
    nbformat.validate(notebook)
    assert "widgets" not in notebook.metadata
    for cell in notebook.cells:
        key = path.parent.name == "solutions" and verify.KEY_OUTPUT in notebooks.tags(cell)
        assert bool(cell.get("outputs")) == key, f"Run `cardkit store`: {cell.source}"


@each("solutions")
def test_the_students_copy_is_what_build_makes_to_the_byte(path):
    built = notebooks.dumps(build.students_copy(Worksheet.read(path)))
    assert build.exercises_path(path).read_text(encoding="utf-8") == built


@each("solutions")
def test_solutions_are_ready_for_nbgrader(path):
    sheet = Worksheet.read(path)
    assert build.labeled(sheet) == sheet.notebook, "Run `cardkit store`."


@each("solutions")
def test_at_least_three_questions_vary(path):
    assert len({exercise.name for exercise in verify.other_versions(Worksheet.read(path))}) >= 3
