import json
import subprocess
import sys
from collections import Counter
from hashlib import sha256
from pathlib import Path
from random import Random

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardkit import CardkitError
from cardkit.cli import main
from cardkit.teaching import Checker, notebooks
from cardkit.teaching.authoring.build import build, labeled, students_copy
from cardkit.teaching.authoring.new_lesson import STARTER
from cardkit.teaching.authoring.worksheet import Worksheet
from cardkit.teaching.checks import checker
from cardkit.teaching.checks.feedback import Result
from tests.teaching.examples import (
    SETUP,
    SQUARE,
    notebook,
    run,
    saved,
    sealed,
    sheet,
    solved,
    visible,
)

ROOT = Path(__file__).parents[3]
EVERY_KIND = Worksheet.read(STARTER / "solutions.ipynb")


def test_the_students_copy_shows_the_question_and_nothing_else():
    assert visible(students_copy(sheet(*SQUARE))).split("\n") == [
        "# Run this cell first. Its long line holds the checks: leave that as it is.",
        "from cardkit.teaching import Checker",
        "",
        'check = Checker("")  # fmt: skip',
        "What is 7 squared? (Not 3.5.)",
        "n = 7",
        "square = ...  # your answer",
        'check("square")  # 1 point',
        "check.progress()",
    ]


@pytest.mark.parametrize("student", [None, "ada"])
def test_each_kind_starts_blank_and_takes_its_solution(student, capsys):
    names = run(students_copy(EVERY_KIND, student))
    check = names["check"]
    assert [result.status for result in check.results.values()] == ["blank"] * 11
    assert "_secret" not in names
    for name, exercise in EVERY_KIND.version(student).exercises.items():
        names[name] = exercise.solve()
        check(name)
    check.progress()
    said = capsys.readouterr().out
    assert "11 of 11 questions done" in said and "A model answer: Other rules fit" in said


def test_a_check_is_not_disturbed_by_the_students_variables():
    names = run(students_copy(sheet(*SQUARE)))
    names.update(n=1, square=1)
    names["check"]("square")
    assert names["check"].results["square"].status == "wrong"


@pytest.mark.parametrize(
    "given",
    [
        "pile = []\nfor i in range(3):\n    pile.append(i + 1)\ntotal = sum(pile)",
        "def f():\n    return later\nlater = 6\ntotal = f()",
        "total = 1\ntotal += 2\nif total > 9:\n    total = 0\ntotal = total * 2",
        "import functools\n@functools.cache\ndef f(x):\n  return x and x + f(x - 1)\ntotal = f(3)",
        "pile = [6, 7]\nfirst = pile.pop()\ntotal = pile.pop()",
        "import random\nr = random.Random(1)\na = r.random()\ntotal = int(r.random() * 8)",
        "%matplotlib inline\nd = {}\nd['é'] = 6; total = sum([x for x in d.values()])",
    ],
)
def test_a_check_takes_along_what_it_needs(given):
    quiz = sheet(solved("i = x = 0"), "1 / 0", given, solved("x = 6"), 'check.number("x", total)')
    (question,) = checker.questions_in(quiz.exercises["x"].checks)
    assert question.expected == 6


def test_hints_come_one_at_a_time_and_end_with_the_solution(capsys):
    check = run(students_copy(sheet(*SQUARE)))["check"]
    check.hint("square")
    assert capsys.readouterr().out == "Multiply.\n"
    check.hint("square")
    assert "solutions/quiz.ipynb" in capsys.readouterr().out
    with pytest.raises(CardkitError, match="Did you mean 'square'"):
        check("sqare")


def test_what_a_student_types_stays_text():
    page = Result("x", "handed in", "<i>", answer="<script>", model="m").html()
    assert "<script>" not in page and "<i>" not in page and "&lt;script&gt;" in page


def test_under_nbgrader_a_check_raises_unless_the_answer_is_right(monkeypatch):
    names = run(students_copy(sheet(*SQUARE)))
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    for names["square"] in ..., 14:
        with pytest.raises(AssertionError):
            names["check"]("square")
    names["square"] = 49
    names["check"]("square")


def test_hidden_tests_are_only_the_instructors():
    quiz = EVERY_KIND.exercises["worth"]

    def nearly(card):
        return 12 if card.rank == 12 else min(card.rank, 10)

    public = sealed(students_copy(EVERY_KIND))["questions"]["worth"]["code"]
    assert checker.mark("worth", checker.questions_in(public), nearly).passed
    assert not checker.mark("worth", checker.questions_in(quiz.checks), nearly).passed


def test_hints_and_feedback_can_be_left_out_of_the_file():
    assert "Multiply" in str(sealed(students_copy(sheet(*SQUARE))))
    no_hints = str(sealed(students_copy(sheet(*SQUARE), hints=False)))
    assert "Multiply" not in no_hints and "doubles" in no_hints
    silent = students_copy(sheet(*SQUARE), feedback=False)
    assert sealed(silent)["questions"] == {"square": {"code": "", "form": ["number", []]}}
    names = run(silent)
    names["square"] = 14
    names["check"]("square")
    assert names["check"].results["square"].status == "handed in"


def test_each_student_has_a_version_whose_prose_code_and_check_agree():
    quiz, seen = sheet(*SQUARE), Counter()
    for student in map(str, range(60)):
        copy = students_copy(quiz, student)
        n = run(copy)["n"]
        assert f"What is {n} squared? (Not {n / 2}.)" in visible(copy)
        assert (
            checker.questions_in(sealed(copy)["questions"]["square"]["code"])[0].expected == n * n
        )
        seen[n] += 1
    assert set(seen) == {7, 8, 9} and min(seen.values()) >= 10


def test_a_version_depends_on_the_id_alone():
    def seed(student, *above):
        return run(sheet(*above, "seed = check.vary(range(1000000))").version(student).notebook)[
            "seed"
        ]

    assert seed("0042") == seed(" 42") == seed("42", "other = check.vary(1, 2)") != seed("43")
    assert seed("Ada@x.edu") == seed("ada@x.edu")
    # The recipe, by hand: a release that changed it would mark the wrong versions.
    key = f"{sha256(b'42').hexdigest()}/seed/1".encode()
    assert seed("42") == int(Random(key).random() * 1_000_000)


@pytest.mark.parametrize(
    "cells, message",
    [
        (["### BEGIN SOLUTION\nx = 1"], r"cell 2 \(x = 1\).*needs one ### END"),
        (["x = 1", 'check.number("x", 1)'], "between ### BEGIN SOLUTION"),
        ([solved("x = 1"), 'check.number("x", x)'], "depends on `x`"),
        ([solved("x = 1"), 'check.numbr("x", 1)'], "Did you mean 'number'"),
        ([solved("x = 1"), 'check.number("x", 1)', 'check.number("x", 1)'], "only one"),
        ([solved("x = 'a' + 'b'"), 'check.written("x", [])'], "model answer"),
        (["x = 1 + check.vary(1, 2)"], "Write out the options"),
        (["x = check.vary(range(0))"], "Write out the options"),
        (["x = ("], "not Python"),
        (["check = 1", solved("x = 1"), 'check.number("x", 1)'], "must set `check` once"),
    ],
)
def test_an_authors_slip_is_explained(cells, message):
    with pytest.raises(CardkitError, match=message):
        students_copy(sheet(*cells))


def test_build_updates_a_stale_copy_but_never_one_with_work(tmp_path, capsys):
    solutions, copy = saved(tmp_path, *SQUARE), tmp_path / "exercises/quiz.ipynb"
    assert main(["build", "--check", str(tmp_path)]) == 1 and not copy.exists()
    assert [build(solutions), build(solutions)] == ["built", "current"]
    saved(tmp_path, *SQUARE, "md:More.")
    assert [build(solutions, write=False), build(solutions)] == ["stale", "built"]
    for work in copy.read_bytes().replace(b"square = ...", b"square = 49"), b'{"cut off':
        copy.write_bytes(work)
        assert main(["build", str(tmp_path)]) == 1
        assert copy.read_bytes() == work and "left alone" in capsys.readouterr().out


def test_a_built_notebook_is_valid_and_passes_ruff():
    whole = solved('def f(x):\n    """Doc."""\n    return x')
    for quiz in EVERY_KIND, sheet(whole, 'check.function("f", abs, [1, 2])'):
        text = notebooks.dumps(students_copy(quiz))
        nbformat.validate(json.loads(text))
        for job in ["check"], ["format", "--check"]:
            ruff = [sys.executable, "-m", "ruff", *job, "--stdin-filename=exercises/x.ipynb"]
            subprocess.run(ruff, input=text.encode(), cwd=ROOT, check=True)


def test_a_notebook_in_format_1_still_checks_answers():
    names = run(notebooks.read(ROOT / "tests/samples/exercises-1.json"))
    check = names["check"]
    assert {result.status for result in check.results.values()} == {"blank"}
    names.update(all_hearts="11/850", pairs="n(n-1)", my_rule="card.rank < 5", next_color="B")
    for name in "all_hearts", "pairs", "my_rule", "next_color":
        check(name)
        assert check.results[name].passed == (name != "pairs")
    assert "each hand twice" in check.results["pairs"].mistake


def test_a_newer_or_changed_seal_is_explained():
    with pytest.raises(CardkitError, match="newer cardkit"):
        Checker(checker.seal({"format": 2}))
    with pytest.raises(CardkitError, match="cardkit fresh"):
        Checker(checker.seal({"file": "", "questions": {}, "cells": {}})[:-9])


JSON = st.recursive(
    st.sampled_from([None, 1, "", "code", "markdown", "x = 1"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["tags", "cardkit", "questions", "metadata"]), inner)
    ),
    max_leaves=4,
)


@given(st.sampled_from(["source", "metadata", "id", "cell_type", "outputs"]), JSON, JSON)
def test_any_damaged_notebook_builds_or_is_explained(tmp_path_factory, key, value, metadata):
    path = tmp_path_factory.getbasetemp() / "damaged.ipynb"
    notebook = sheet(*SQUARE).notebook | ({"metadata": metadata} if metadata else {})
    notebook["cells"][2][key] = value
    path.write_text(json.dumps(notebook), encoding="utf-8")
    try:
        assert students_copy(Worksheet.read(path))["cells"]
    except CardkitError as error:
        assert "damaged.ipynb" in str(error)


@pytest.mark.parametrize("loop", ["while x < 12:", "for _ in range(3):"])
def test_a_solution_keeps_the_value_that_its_loop_starts_from(loop):
    answer = solved(f"x = 9\n{loop}\n    step = 1\n    x = x + step")
    assert sheet(answer, 'check.number("x", 12)').exercises["x"].solve() == 12


@pytest.mark.parametrize(
    ("check", "unreadable", "wrong"),
    [
        ('number("x", 3)', "three", 4),
        ('choice("x", "yes", among=["yes", "no"])', "yes, I think", "no"),
        ('cards("x", "AS")', "the big one", "2H"),
        ('expression("x", "n")', "n +", "2n"),
        ('rule("x", "card.red")', "red ones", "card.black"),
        ('function("x", abs, [1])', 1, lambda n: 0),
    ],
)
def test_without_feedback_a_student_is_still_told_of_an_unreadable_answer(check, unreadable, wrong):
    names = run(students_copy(sheet(solved("x = 0"), f"check.{check}"), feedback=False))
    for names["x"], status in (unreadable, "wrong"), (wrong, "handed in"):
        names["check"]("x")
        assert names["check"].results["x"].status == status


def with_labels(*cells):
    """A pair is a cell and what an instructor has said of it in nbgrader."""
    made = notebook(SETUP, *(cell[0] for cell in cells))
    for cell, (_, label) in zip(made["cells"][1:], cells, strict=True):
        cell["metadata"] |= (
            {"nbgrader": {"grade_id": f"mine-{cell['id']}"} | label} if label else {}
        )
    return Worksheet(made, "quiz.ipynb")


NBGRADERS = with_labels(
    ("md:List them.\n=== BEGIN MARK SCHEME ===\nSECRET\n=== END MARK SCHEME ===", {"task": True}),
    ("md:SECRET", {"solution": True, "points": 3}),
    ("md:Why?\n<!-- BEGIN SOLUTION -->\nSECRET\n<!-- END SOLUTION -->", {"solution": True}),
    ("x = len('SECRET')", {"solution": True}),
    ('check.number("x", 6)', {"grade": True, "points": 5}),
    ("print('SECRET')", {"solution": True}),
    ("y = 1\n# -- BEGIN SOLUTION here\ny = 'SECRET'\n# -- END SOLUTION here", None),
    ("# BEGIN MARK SCHEME\n# SECRET\n# END MARK SCHEME", None),
    ("md:Write between BEGIN SOLUTION and END SOLUTION.", None),
)


def test_none_of_nbgraders_solutions_reaches_a_student():
    copy = students_copy(NBGRADERS)
    assert "SECRET" not in f"{copy} {sealed(copy)} {NBGRADERS.exercises['x'].prompt}"
    assert "x = ...  # your answer" in visible(copy) and "Write between" in visible(copy)


def test_an_instructors_own_labels_are_kept_and_ours_are_brought_up_to_date():
    for made in labeled(NBGRADERS), students_copy(NBGRADERS):
        labels = [cell["metadata"]["nbgrader"] for cell in made["cells"][1:7]]
        assert labels == [cell["metadata"]["nbgrader"] for cell in NBGRADERS.cells[1:7]]
    stored = labeled(sheet(solved("x = 1"), 'check.number("x", 1)'))
    stored["cells"][2]["source"] = 'check.number("x", 1, points=2)'
    stored = labeled(Worksheet(stored, ""))
    assert stored["cells"][2]["metadata"]["nbgrader"]["points"] == 2
    stored["cells"][2]["metadata"]["nbgrader"]["points"] = 7
    assert labeled(Worksheet(stored, ""))["cells"][2]["metadata"]["nbgrader"]["points"] == 7
