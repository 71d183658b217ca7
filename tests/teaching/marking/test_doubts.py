"""What goes to a person, and what does not. One class is marked once, for all of these."""

import json
from pathlib import Path

import pytest

from cardkit.cli import main
from cardkit.teaching import notebooks
from cardkit.teaching.authoring import build
from cardkit.teaching.install_cell import install_cell
from tests.teaching.examples import sheet, solved
from tests.teaching.marking.pupils import answered, table, zipped

PICK = "md:Is it a good bet?", solved('pick = "c"'), 'check.choice("pick", "c")'
HALVES = (
    "md:Give the size of a number.",
    "def size(x):\n    ### BEGIN SOLUTION\n    return abs(x)\n    ### END SOLUTION",
    'check.function("size", abs, [1, 2], points=2)\n### BEGIN HIDDEN TESTS\n'
    'check.function("size", abs, [-1, -2], points=3)\n### END HIDDEN TESTS',
)


def edition(words="How many pairs?", aces=4, answer="aces * (aces - 1) // 2"):
    ways = f"md:{words}", f"aces = {aces}\n" + solved("ways = 6"), f'check.number("ways", {answer})'
    return sheet(*ways, *PICK, *HALVES)


QUIZ = edition()
RIGHT = {"ways": "6", "pick": '"c"', "size": "abs(x)"}


def copy(quiz=QUIZ, feedback=True, without=(), **answers):
    given = {name: text for name, text in (RIGHT | answers).items() if name not in without}
    return answered(build.students_copy(quiz, feedback=feedback), **given)


def added(notebook, after, source, kind="code"):
    place = [cell["id"] for cell in notebook["cells"]].index(after) + 1
    notebook["cells"].insert(place, notebooks.new_cell(kind, source, "mine"))
    return notebook


def without_ids(notebook):
    cells = [{key: cell[key] for key in cell if key != "id"} for cell in notebook["cells"]]
    return notebook | {"cells": cells, "metadata": {}}


def as_text(notebook):
    notebook["cells"][2]["cell_type"] = "markdown"
    return notebook


def at_top(notebook, cell):
    notebook["cells"].insert(0, cell)
    return notebook


def seen_as_right(notebook):
    facts = {"cardkit": {"question": "ways", "status": "right"}}
    notebook["cells"][3]["outputs"] = [{"output_type": "display_data", "metadata": facts}]
    return notebook


MINE = notebooks.new_cell("markdown", "My answers: 6, c", "mine")
AGAIN = "for ways in range(3):\n    pass"
# The notebook, the question, its mark ("" waits for a person), and what the student's page says.
CASES = {
    "wrong": (copy(ways="12"), "ways", "0", "not the answer"),
    "blank": (without_ids(copy(without=["pick"])), "pick", "0", "No answer"),
    "crash": (copy(ways="1 / 0"), "ways", "0", "ZeroDivisionError"),
    "corrected": (copy(edition(answer="12"), ways="12"), "ways", "0", "not the answer"),
    "part": (copy(size="x"), "size", "2", "Part marks · 2 / 5"),
    "again": (added(copy(), "c9", AGAIN), "ways", "1", "was used again"),
    "unseen": (added(copy(feedback=False), "c9", AGAIN), "ways", "", "two answers"),
    "beside": (added(copy(without=["ways"]), "c2", "print(6)"), "ways", "", "typed beside it"),
    "end": (added(copy(without=["ways"]), "cardkit-progress", "6"), "ways", "", "typed beside"),
    "top": (at_top(copy(without=["pick"]), MINE), "pick", "", "typed beside"),
    "colab": (at_top(copy(without=["pick"]), install_cell("")), "pick", "0", "No answer"),
    "typo": (copy(edition("How meny pairs?"), without=["ways"]), "ways", "0", "No answer"),
    "prose": (
        without_ids(added(copy(without=["pick"]), "c6", "It is c.", "markdown")),
        *("pick", "", "It is c."),
    ),
    "unread": (copy(pick='"c) a bad bet"'), "pick", "", "could not be read"),
    "unquoted": (copy(pick="c"), "pick", "", "could not read or run"),
    "recalled": (copy(ways="Out[7]"), "ways", "", "could not read or run"),
    "as-text": (as_text(copy()), "ways", "", "typed beside it"),
    "percent": (copy(ways="6%"), "ways", "", "could not read or run"),
    "no-file": (copy(ways='len(open("aces.txt").read())'), "ways", "", "a file or a package"),
    "values": (copy(edition(aces=5), ways="10"), "ways", "", "other values"),
    "words": (copy(edition("In order?", answer="12"), ways="12"), "ways", "", "worded differently"),
    "older": (copy(sheet(*PICK, *HALVES), without=["ways"]), "ways", "", "not in the notebook"),
    "stale": (seen_as_right(copy(ways="5")), "ways", "", "said Right when"),
    "broken": ({"cells": None}, "ways", "", "no notebook that could be read"),
}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder := tmp_path_factory.mktemp("doubts"))
        notebooks.write("quiz.ipynb", QUIZ.notebook)
        zipped("in.zip", {f"{id}/quiz.ipynb": json.dumps(case[0]) for id, case in CASES.items()})
        Path("book.csv").write_text("ID,Quiz\n" + ",\n".join([*CASES, ""]), encoding="utf-8")
        assert main(["grade", "quiz.ipynb", "in.zip", "--gradebook=book.csv", "--column=Quiz"]) == 0
    return folder / "marked/quiz"


@pytest.mark.xdist_group("doubts")
@pytest.mark.parametrize("student", CASES)
def test_a_mark_is_sure_or_it_waits_for_a_person(marked, student):
    _, question, mark, words = CASES[student]
    (row,) = (row for row in table(marked / "marks.csv") if row["student"] == student)
    assert row[question] == mark
    assert words in (marked / f"feedback/{student}.html").read_text(encoding="utf-8")
    waits = mark == ""
    listed = {(row["student"], row["question"]) for row in table(marked / "by-hand.csv")}
    assert ((student, question) in listed) == waits == ("Look at" in row["notes"])
    filled = {row["ID"]: row["Quiz"] for row in table(marked / "book-marked.csv")}
    assert filled[student] == ("" if waits else f"{float(row['total']):.2f}")


@pytest.mark.xdist_group("doubts")
def test_the_key_is_shown_to_the_marker_and_not_to_the_student(marked):
    key = "<h3>The key</h3><pre>c</pre>"
    assert key in (marked / "by-hand.html").read_text(encoding="utf-8")
    assert key not in (marked / "feedback/unread.html").read_text(encoding="utf-8")
