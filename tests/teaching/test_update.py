import shutil
from importlib.metadata import version
from pathlib import Path

import pytest

from cardkit import CardkitError, files
from cardkit.cli import main
from cardkit.teaching import copy_course, fresh, notebooks, update
from cardkit.teaching.authoring import build
from tests.installed import ROOT
from tests.teaching.examples import SQUARE, notebook, run, sheet, solved, visible
from tests.teaching.marking.pupils import answered

OLD = "exercises/05-does-swapping-help.ipynb"
LESSON = "notebooks/04-quiz.ipynb"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path / "home")


def test_from_the_released_exercises_to_the_second_edition(capsys):
    released = notebooks.read(ROOT / "tests/samples/exercises-05-1.json")
    work = answered(released, pair_share="my_guess  # so I think", meaning='"a"')
    (cell,) = (cell for cell in work["cells"] if "def error_bar" in cell["source"])
    cell["source"] = cell["source"].replace("return ...", "return 7")
    work["cells"].insert(3, notebooks.new_cell("code", "import math\nmy_guess = math.pi", "mine"))
    notebooks.write(OLD, work)
    before = Path(OLD).read_bytes()
    assert main(["update", "exercises/05"]) == 0
    said = capsys.readouterr().out
    assert Path(OLD).with_suffix(".old-1.ipynb").read_bytes() == before
    new = notebooks.read(OLD)
    assert notebooks.about(new) == notebooks.about(notebooks.read(ROOT / OLD))
    assert "import math\nmy_guess = math.pi" in visible(new)
    assert "pair_share = my_guess  # so I think" in visible(new)
    assert 'meaning = "a"' in visible(notebooks.read("exercises/14-is-this-pack-fair.ipynb"))
    assert "carried over: pair_share." in said and "No longer asked: error_bar." in said
    update("exercises/05")
    assert capsys.readouterr().out == "exercises/05 is up to date.\n"


def test_a_corrected_copy_keeps_the_answer_and_takes_the_new_values():
    old = sheet("n = 7\n" + solved("square = 49"), 'check.number("square", 14)')
    new = sheet("n = 8\n" + solved("square = 64"), 'check.number("square", n**2)')
    notebooks.write("quiz.ipynb", answered(build.students_copy(old, "ana"), square="n * n"))
    before = Path("quiz.ipynb").read_bytes()
    for student, kept in ("ben", True), ("ana", False):
        notebooks.write("sent.ipynb", build.students_copy(new, student))
        update("quiz.ipynb", "sent.ipynb")
        assert (Path("quiz.ipynb").read_bytes() == before) == kept
    assert run(notebooks.read("quiz.ipynb"))["check"].results["square"].status == "right"


@pytest.mark.parametrize("typed", ["square = 49 cards", "n = 1\nsquare = [\n    49,\n][0]"])
def test_an_answer_is_carried_as_it_was_typed(typed):
    work = build.students_copy(sheet(*SQUARE))
    work["cells"][2]["source"] = typed
    notebooks.write("quiz.ipynb", work)
    notebooks.write("sent.ipynb", build.students_copy(sheet(*SQUARE, "md:More.")))
    update("quiz.ipynb", "sent.ipynb")
    own = typed.removeprefix("n = 1\n")
    assert notebooks.read("quiz.ipynb")["cells"][2]["source"] == f"n = 7\n\n{own}"


def test_the_cells_around_an_answer_come_with_it():
    work = answered(build.students_copy(sheet(*SQUARE)), square="sum(pile)")
    own = "pile = []\ndef fill():\n    pile.append(98)\nfill()", "square //= 2", "My reason."
    kinds = "code", "code", "markdown"
    above, *below = (
        notebooks.new_cell(k, s, f"m{len(s)}") for k, s in zip(kinds, own, strict=True)
    )
    work["cells"][2:3] = [above, work["cells"][2], *below]
    notebooks.write("quiz.ipynb", work)
    notebooks.write("sent.ipynb", build.students_copy(sheet(*SQUARE, "md:More.")))
    update("quiz.ipynb", "sent.ipynb")
    new = notebooks.read("quiz.ipynb")
    assert run(new)["check"].results["square"].status == "right" and "My reason." in visible(new)


@pytest.fixture
def course(tmp_path, monkeypatch):
    course = tmp_path / "shipped"
    notebooks.write(course / LESSON, lesson("Old words.", "..."))
    notebooks.write(course / "notebooks/00-start-here.ipynb", notebook("md:Start."))
    notebooks.write(course / "solutions/04-quiz.ipynb", sheet(*SQUARE).notebook)
    for page in "mine", "ours":
        files.write(course / f"docs/{page}.md", "Old.")
    assert main(["build", str(course)]) == 0
    monkeypatch.setattr(files, "shipped", lambda name: course / name)
    return course


def lesson(words, code):
    return notebook(f"md:{words}", f"def f(x):\n    return {code}\n\n\nf = your_turn.check(f)")


def test_only_what_has_a_newer_original_is_replaced(course, capsys):
    copy_course(".")
    notebooks.write(LESSON, lesson("Old words, and my notes.", "2 * x"))
    files.write("docs/mine.md", "Mine.")
    update()
    assert "is up to date" in capsys.readouterr().out
    notebooks.write(course / LESSON, lesson("New words.", "..."))
    for page in "mine", "ours":
        files.write(course / f"docs/{page}.md", "New.")
    update()
    assert notebooks.read(LESSON) == lesson("New words.", "2 * x")
    assert {path.name for path in Path().rglob("*.old-*")} == {
        "04-quiz.old-1.ipynb",
        "mine.old-1.md",
    }
    assert Path("docs/ours.md").read_bytes() == b"New."
    with pytest.raises(CardkitError, match="own copy of the course"):
        update(course)


def test_fresh_needs_no_git_and_understands_a_number(course, monkeypatch, capsys):
    monkeypatch.chdir(course)
    originals = {name: Path(name).read_bytes() for name in (LESSON, "exercises/04-quiz.ipynb")}
    for name in originals:
        Path(name).write_bytes(b"broken")
    with pytest.raises(CardkitError, match="notebooks/04-quiz or exercises/04-quiz"):
        fresh("04")
    fresh("exercises/4")
    fresh("04")
    assert {name: Path(name).read_bytes() for name in originals} == originals
    assert "Restart Kernel" in capsys.readouterr().out


def test_the_kept_originals_are_the_lessons():
    def contents(folder):
        return {path.name: path.read_bytes() for path in build.notebooks_in(folder)}

    lessons = contents(ROOT / "notebooks")
    assert lessons and lessons == contents(ROOT / "notebooks/.originals"), "Run `cardkit build`."


def test_a_list_of_origins_in_format_1_is_read(course):
    shutil.copy(ROOT / "tests/samples/course-manifest-1.json", ".cardkit-course.json")
    files.write("notebooks/.keep", "")
    files.write("docs/ours.md", "Older.")
    update(".")
    assert Path("docs/ours.md").read_bytes() == b"Old." and not list(Path().rglob("*.old-*"))


def test_the_version(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out == f"cardkit {version('cardkit')}\n"
