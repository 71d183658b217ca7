import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cardkit import CardkitError, files
from cardkit.cli import main
from cardkit.teaching import course_copy, fresh, notebooks, progress
from cardkit.teaching.authoring import verify
from cardkit.teaching.authoring.build import build
from cardkit.teaching.marking.assign import assign
from cardkit.teaching.marking.roster import Student
from tests.teaching.examples import SQUARE, notebook, run, saved, sealed, solved


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    """A course of one lesson in place of cardkit's own, and an empty folder to work in."""
    course = tmp_path / "shipped"
    build(Path(saved(course, *SQUARE).rename(course / "solutions/04-quiz.ipynb")))
    links = "md:[Do it](../exercises/04-quiz.ipynb), then [go on](05-next.ipynb)."
    notebooks.write(course / "notebooks/04-quiz.ipynb", notebook(links))
    notebooks.write(course / course_copy.START, notebook("md:Start."))
    files.write(course / "docs/notes/04-quiz.md", "See [it](../../notebooks/04-quiz.ipynb).")
    files.write(course / "notebooks/.ipynb_checkpoints/junk.ipynb", "")
    monkeypatch.setattr(files, "shipped", lambda name: course / name)
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path / "home")
    return course


def test_the_copy_adds_only_what_is_missing(shipped):
    assert len(course_copy.copy_course(Path())) == 4
    Path("exercises/04-quiz.ipynb").write_bytes(b"mine")
    assert course_copy.copy_course(Path(), solutions=True) == [Path("solutions/04-quiz.ipynb")]
    assert Path("exercises/04-quiz.ipynb").read_bytes() == b"mine"


def test_the_usual_folder(shipped, monkeypatch):
    copy = Path.cwd() / "cardkit-course"
    assert course_copy.usual_folder() == copy
    (shipped / "pyproject.toml").touch()
    assert (
        course_copy.usual_folder() == shipped
        and course_copy.copy_course(shipped, solutions=True) == []
    )
    course_copy.copy_course(copy)
    monkeypatch.chdir(copy / "notebooks")
    assert course_copy.usual_folder() == copy


def test_progress_is_read_from_the_saved_checks(shipped, capsys):
    course_copy.copy_course(Path())
    path = Path("exercises/04-quiz.ipynb")
    assert (progress().done, progress().total) == (0, 1)
    copy = notebooks.read(path)
    copy["cells"][2]["source"] = "square = 49"
    ran, _ = verify.run_cells(copy, path)
    notebooks.write(path, copy | {"cells": [ran.get(c["id"], c) for c in copy["cells"]]})
    files.keep_old(path)
    files.write("exercises/05-a&b.ipynb", "{")
    assert main(["progress"]) == 0
    said = capsys.readouterr().out
    assert "1 of 1 question done" in said and "cannot be read" in said
    assert "05-a&amp;b" in progress()._repr_html_()


@pytest.mark.parametrize("part", ["notebooks", "exercises"])
def test_fresh_keeps_every_old_copy(shipped, part):
    course_copy.copy_course(Path())
    path = Path(part, "04-quiz.ipynb")
    for work in b"first", b"second":
        path.write_bytes(work)
        assert main(["fresh", f"{part}/04-quiz"]) == 0
    fresh(path)
    assert path.read_bytes() == (shipped / path).read_bytes()
    assert [old.read_bytes() for old in sorted(Path(part).glob("*.old-*"))] == [b"first", b"second"]
    with pytest.raises(CardkitError, match=r"Did you mean '04-quiz\.ipynb'"):
        fresh(f"{part}/04-quizz")


def test_commands_find_the_course_from_where_it_was_started(shipped):
    assert "cardkit lab" in str(progress())
    course_copy.copy_course("cardkit-course")
    (path := Path("cardkit-course/exercises/04-quiz.ipynb")).write_bytes(b"broken")
    fresh("exercises/04-quiz.ipynb")
    assert path.read_bytes() == (shipped / "exercises/04-quiz.ipynb").read_bytes()
    assert not Path("exercises").exists()


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_fresh_in_a_checkout(shipped):
    who = [
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.org",
        "-c",
        "commit.gpgsign=false",
    ]
    for words in ["init"], ["add", "notebooks"], [*who, "commit", "-m", "course"]:
        subprocess.run(["git", *words], cwd=shipped, check=True, capture_output=True)
    for path in shipped / "notebooks/04-quiz.ipynb", shipped / "exercises/04-quiz.ipynb":
        original = path.read_bytes()
        path.write_bytes(b"broken")
        fresh(path)
        assert path.read_bytes() == original


def test_new_makes_a_sound_lesson_and_replaces_nothing(shipped, capsys):
    assert main(["new", "13-two-dice"]) == 0
    assert main(["check", "--no-run"]) == 0
    assert course_copy.is_own_course(Path()) and course_copy.usual_folder() == Path.cwd()
    lesson = Path("notebooks/13-two-dice.ipynb").read_text(encoding="utf-8")
    assert "# Two dice" in lesson and "(../exercises/13-two-dice.ipynb)" in lesson
    assert [main(["new", name]) for name in ("13-two-dice", "../up", "")] == [1, 1, 1]
    assert "already exists" in capsys.readouterr().err


def test_new_from_a_shipped_lesson_keeps_only_links_that_work(shipped, capsys):
    assert main(["new", "mine", "--from", "4"]) == 0
    (cell,) = notebooks.read("notebooks/mine.ipynb")["cells"]
    assert cell["source"] == "[Do it](../exercises/mine.ipynb), then go on."
    assert Path("docs/mine.md").read_text(encoding="utf-8") == "See [it](../notebooks/mine.ipynb)."
    assert main(["new", "other", "--from", "99"]) == 1 and "04-quiz" in capsys.readouterr().err


def test_assign_writes_each_students_copy_and_a_key(tmp_path):
    names = {"007": "<b>Ada</b>", "a/b": "Bo", "a_b": "Cy", "..": "Di"}
    students, key = [Student(*pair) for pair in names.items()], tmp_path / "out/quiz-key.html"
    assign(saved(tmp_path, *SQUARE), students, tmp_path / "out")
    page, copies = key.read_text(encoding="utf-8"), list(tmp_path.glob("out/quiz/*/quiz.ipynb"))
    assert len(copies) == 4 and "&lt;b&gt;Ada" in page
    for copy in map(notebooks.read, copies):
        student, n = copy["metadata"]["cardkit"]["student"], run(copy)["n"]
        assert f"<td>{student}</td><td>n = {n}</td><td>{n * n}</td>" in page
    mine = tmp_path / "out/quiz/007/quiz.ipynb"
    mine.write_bytes(work := mine.read_bytes().replace(b"square = ...", b"square = 1"))
    said = assign(tmp_path / "solutions/quiz.ipynb", students, tmp_path / "out")
    assert said[0].startswith(f"{mine}: left alone")
    assert mine.read_bytes() == work


def test_assign_reads_a_roster(shipped):
    files.write("class.csv", "Name;ID\nAda;0042\nBo;43\n")
    quiz = str(shipped / "solutions/04-quiz.ipynb")
    assert main(["assign", quiz, "--roster", "class.csv", "--no-feedback"]) == 0
    copy = notebooks.read("assigned/04-quiz/0042/04-quiz.ipynb")
    assert sealed(copy)["questions"] == {"square": {"code": "", "form": ["number", []]}}


def test_assign_writes_nothing_if_a_version_is_wrong(tmp_path):
    quiz = saved(tmp_path, "n = check.vary(2, 3)\n" + solved("x = 4"), 'check.number("x", n * n)')
    with pytest.raises(CardkitError, match=r"(?s)x is at fault.*n = 3"):
        assign(quiz, [Student(str(number)) for number in range(20)], tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_the_command_explains_bad_input(shipped, capsys):
    assert [main(words) for words in (["biuld"], ["build"], ["progress", "nowhere"])] == [1, 1, 1]
    said = capsys.readouterr().err
    assert "Did you mean 'build'" in said and "cardkit new" in said and "no exercises" in said


def test_checking_a_number_needs_only_the_standard_library():
    heavy = "{'sympy', 'numpy', 'nbformat', 'IPython', 'jupyterlab'}"
    code = f"import sys, cardkit.cli, cardkit.teaching; assert not {heavy} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
