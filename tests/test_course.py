"""`cardkit check` on the shipped course. nbval does the running, with tests/prose_plugin.py."""

import nbformat
import pytest

from cardkit.files import shipped
from cardkit.teaching import notebooks
from cardkit.teaching.authoring import build, probes, verify
from cardkit.teaching.authoring.worksheet import Worksheet

LESSONS = build.notebooks_in(shipped("notebooks"))[1:]  # not "Start here"
each_lesson = pytest.mark.parametrize("name", [path.name for path in LESSONS])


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


@each_lesson
def test_at_least_three_questions_vary(name):
    sheet = Worksheet.read(shipped("solutions") / name)
    assert len({exercise.name for exercise in verify.other_versions(sheet)}) >= 3


@each_lesson
def test_a_lesson_has_three_turns_and_its_notes(name):
    cells = notebooks.read(shipped("notebooks") / name)["cells"]
    assert sum(len(probes.TURN.findall(cell["source"])) for cell in cells) == 3
    assert (shipped("docs") / "notes" / name).with_suffix(".md").is_file()


@pytest.mark.parametrize("name", [path.name for path in LESSONS[3:]])
def test_from_lesson_4_a_third_of_the_questions_leave_cards(name):
    sheet = Worksheet.read(shipped("solutions") / name)
    away = sum("away-from-cards" in notebooks.tags(cell) for cell in sheet.cells)
    assert 3 * away >= len(sheet.exercises)


@each("exercises")
def test_the_first_cell_loads_the_checks_in_a_few_open_lines(path):
    first = next(cell for cell in notebooks.read(path)["cells"] if cell["cell_type"] == "code")
    assert build.SEAL.search(first["source"]) and "jupyter" not in first["metadata"]
    assert len([line for line in first["source"].split("\n") if line]) <= 7
