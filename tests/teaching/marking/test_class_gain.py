"""The tests before and after the course, from `assign` to the instructor's notebook."""

import shutil
from pathlib import Path

import pytest

from cardkit import CardkitError, files
from cardkit.cli import main
from cardkit.teaching import notebooks, read_marks
from cardkit.teaching.authoring.worksheet import Worksheet
from tests.teaching.examples import sealed
from tests.teaching.marking.pupils import answered

RIGHT = {"before": {"007": 3, "ada": 6, "bo": 9}, "after": {"007": 9, "ada": 8, "cy": 12}}


def test_the_gain_is_that_of_the_students_who_took_both(monkeypatch, capsys):
    files.write("class.csv", "ID\n007\nada\nbo\ncy\n")
    for when, scores in RIGHT.items():
        # A copy, since the record of the assignment is kept beside it.
        test = Path(shutil.copy(files.shipped("solutions") / f"test-{when}.ipynb", "."))
        key = {name: one.solve() for name, one in Worksheet.read(test).exercises.items()}
        assert main(["assign", str(test), "--roster", "class.csv"]) == 0
        for student, score in scores.items():
            copy = notebooks.read(f"assigned/{test.stem}/{student}/{test.name}")
            assert not any(question["code"] for question in sealed(copy)["questions"].values())
            wrong = {name: "b" if letter == "a" else "a" for name, letter in key.items()}
            letters = wrong | dict(list(key.items())[:score])
            done = answered(copy, **{name: f'"{letter}"' for name, letter in letters.items()})
            notebooks.write(f"{when}/{student}/{test.name}", done)
        assert main(["grade", str(test), when, "--roster", "class.csv", "--jobs=1"]) == 0

    Path("docs").mkdir()
    monkeypatch.chdir("docs")
    names = {}
    capsys.readouterr()
    for cell in notebooks.read(files.shipped("docs") / "class-gain.ipynb")["cells"]:
        if cell["cell_type"] == "code":
            exec(cell["source"], names)
    said = capsys.readouterr().out
    assert "only one test: bo, cy" in said and "The class went from 4.5 to 8.5" in said
    # Gains of 6 and 2, with a standard error of 2; Student's t for one degree of freedom is 12.71.
    assert "4.0 marks (95% interval -21.4 to 29.4)" in said and "Normalized gain: 53%" in said


def test_marks_as_a_spreadsheet_saves_them(tmp_path):
    text = "Student;q;r\r\n7;0,5;1\r\nTotal;0,5;1\r\n"
    (path := tmp_path / "marks.csv").write_bytes(text.encode("utf-16"))
    assert read_marks(path, ["r", "q"]) == {"7": [1, 0.5]}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("student,r\nada,1", "no column q"),
        ("student,q\nada,", "Finish marking"),
        ("student,q\nada,1\nADA,0", "row 3 needs a student of its own"),
    ],
)
def test_doubtful_marks_are_refused(tmp_path, text, words):
    files.write(tmp_path / "marks.csv", text)
    with pytest.raises(CardkitError, match=words):
        read_marks(tmp_path / "marks.csv", ["q"])
