import json
import shutil
from pathlib import Path

import pytest
from openpyxl import Workbook

from cardkit.cli import main
from cardkit.teaching import notebooks
from cardkit.teaching.marking import watchdog
from tests.teaching.marking.pupils import QUIZ, table, work, zipped

MARKED = Path("marked/quiz")
TYPED = MARKED / "by-hand.csv"
SAMPLE = Path(__file__).parents[2] / "samples" / "by-hand-1.csv"
MARKUP = "<img src=x onerror=alert(1)>"
UPLOADS = {
    "007.ipynb": work(why=repr(MARKUP), square=f"len({MARKUP!r})"),
    "=1+1.ipynb": work(why='"Luck."', square="2 * n"),
}


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    notebooks.write(folder / "quiz.ipynb", QUIZ.notebook)
    zipped(folder / "in.zip", UPLOADS)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        assert main(["grade", "quiz.ipynb", "in.zip"]) == 0
    return folder


@pytest.fixture
def grade(first_run, tmp_path, monkeypatch, capsys):
    """Mark again, in a copy of the folder that has been marked once."""
    monkeypatch.chdir(shutil.copytree(first_run, tmp_path / "course"))

    def again(*words, status=0):
        assert main(["grade", "quiz.ipynb", "in.zip", *words]) == status
        return "".join(capsys.readouterr())

    return again


def totals():
    return [row["total"] for row in table(MARKED / "marks.csv")]


def test_files_that_this_run_did_not_make_are_pointed_out(grade):
    assert "earlier run" not in grade()
    zipped(Path("in.zip"), {"=1+1.ipynb": UPLOADS["=1+1.ipynb"]})
    assert "Left from an earlier run, and perhaps out of date: feedback/007.html." in grade()


def test_a_spreadsheet_may_capitalize_a_question(grade):
    TYPED.write_bytes(b"question,student,mark\nSquare,007,1.5\n")
    grade()
    assert table(MARKED / "marks.csv")[0]["square"] == "1.5"


def test_a_mistake_with_part_marks_is_still_counted(grade):
    TYPED.write_bytes(b"question,student,mark\nsquare,=1+1,1\n")
    assert "not used" not in grade()
    assert "That doubles it." in (MARKED / "summary.html").read_text(encoding="utf-8")


def test_students_text_stays_text(grade):
    assert [row["student"] for row in table(MARKED / "marks.csv")] == ["007", "'=1+1"]
    pages = {path.name: path.read_text(encoding="utf-8") for path in MARKED.rglob("*.html")}
    assert not any("<img" in page for page in pages.values())
    assert "&lt;img src=x" in pages["007.html"]
    for beside in "&lt;img src=x", "says that other rules fit", "Other rules fit the same plays.":
        assert beside in pages["by-hand.html"]
    assert "Other rules fit the same plays." not in pages["007.html"]
    summary = pages["summary.html"]
    assert "1×</b> That doubles it." in summary
    assert summary.index("A square") < summary.index("A function")


def test_typed_marks_join_the_total_as_a_spreadsheet_saves_them(grade, monkeypatch):
    assert totals() == ["4", "4"]
    typed = (
        "Question;Student;Mark;Comment;Mine\r\nwhy;7;2,5;Très bien;x\r\nsquare;7;1\r\nwhy;'=1+1;0"
    )
    TYPED.write_bytes(typed.encode("cp1252"))
    monkeypatch.delattr(watchdog, "run")  # nothing has changed, so nothing runs again
    assert "leave out" not in grade()
    assert totals() == ["7.5", "4"]
    assert TYPED.read_bytes() == typed.encode("cp1252")
    assert "Très bien" in (MARKED / "feedback/007.html").read_text(encoding="utf-8")


def test_new_and_changed_answers_only_add_rows(grade):
    typed = TYPED.read_bytes().replace(b'"",4', b"3,4")
    TYPED.write_bytes(typed)
    zipped(
        "in.zip", UPLOADS | {"007 (1).ipynb": work(why='"Better."'), "9.ipynb": work(why='"Hm."')}
    )
    assert "007: `why` has changed since you gave it 3" in grade()
    assert totals() == ["6", "6", "7"]
    assert TYPED.read_bytes().startswith(typed)
    assert [row["student"] for row in table(TYPED)] == ["007", "'=1+1", "007", "9"]
    TYPED.write_bytes(TYPED.read_bytes().replace(b'"",4', b"4,4"))
    assert "has changed" not in grade()
    assert totals() == ["10", "10", "7"]


def test_an_override_and_its_comment_stay_with_the_answer_they_were_typed_for(grade):
    TYPED.write_bytes(b"question,student,mark,comment\nsquare,007,0.5,Nearly.\n")
    # The new download comes before cardkit has ever seen that row.
    zipped("in.zip", {"007.ipynb": work()})
    assert "`square` has changed since you gave it 0.5" in grade()
    assert totals() == ["6"]
    assert "Nearly." not in (MARKED / "feedback/007.html").read_text(encoding="utf-8")
    zipped("in.zip", {"007.ipynb": work(square="50")})
    grade()
    assert table(MARKED / "marks.csv")[0]["square"] == ""
    zipped("in.zip", UPLOADS)
    grade()
    assert table(MARKED / "marks.csv")[0]["square"] == "0.5"


def test_like_answers_are_marked_once(grade):
    answers = {"a": "Just luck.", "b": "just  luck", "c": "JUST LUCK.", "d": "Not luck."}
    zipped("in.zip", {f"{id}.ipynb": work(why=repr(why)) for id, why in answers.items()})
    TYPED.unlink()
    grade()
    assert [(row["student"], row["name"]) for row in table(TYPED)] == [
        ("a", "a (and 2 more)"),
        ("d", "d"),
    ]
    TYPED.write_bytes(TYPED.read_bytes().replace(b'"",4,""', b"3,4,Yes", 1) + b"why,c,,1\n")
    answers["a"] = "I have changed my mind."
    zipped("in.zip", {f"{id}.ipynb": work(why=repr(why)) for id, why in answers.items()})
    grade()
    assert [row["why"] for row in table(MARKED / "marks.csv")] == ["", "3", "1", ""]
    assert "Yes" in (MARKED / "feedback/b.html").read_text(encoding="utf-8")


def test_answers_that_go_on_elsewhere_are_shown_whole_and_not_taken_for_alike(grade):
    uploads = {}
    for id, text, picture in ("a", "Luck.", ""), ("b", "Skill.", "1"), ("c", "Skill.", "2"):
        notebook = json.loads(work(why='"See below."'))
        pasted = {"image.png": {"image/png": picture}} if picture else {}
        notebook["cells"].append({"cell_type": "markdown", "source": text, "attachments": pasted})
        uploads[f"{id}.ipynb"] = json.dumps(notebook)
    zipped("in.zip", uploads)
    TYPED.unlink()
    grade()
    assert [row["student"] for row in table(TYPED)] == ["a", "b", "c"]
    page = (MARKED / "by-hand.html").read_text(encoding="utf-8")
    assert "<pre>Luck.</pre>" in page and page.count("Open the notebook to see picture") == 2


def test_a_mark_that_the_question_has_outgrown_is_pointed_out(grade):
    TYPED.write_bytes(b"question,student,mark,out of\nwhy,007,2,2\nworth,007,1,\n")
    said = grade()
    assert "`why` is now out of 4" in said and "`worth` 1, though its check gives 3" in said


def test_marks_typed_for_a_group_reach_its_members_once_they_are_known(grade):
    zipped("in.zip", {"Team 1_9_assignsubmission_file/quiz.ipynb": UPLOADS["=1+1.ipynb"]})
    TYPED.unlink()
    grade()
    TYPED.write_bytes(TYPED.read_bytes().replace(b'"",4', b"3,4") + b"square,Team 1,,1\n")
    Path("class.csv").write_bytes(b"Name,Group\nAna,Team 1\nBo,Team 1\n")
    assert "not used" not in grade("--roster=class.csv")
    assert totals() == ["8", "8"]


def test_a_mark_for_one_question_never_serves_for_another(grade):
    zipped("in.zip", {"a.ipynb": "{", "b.ipynb": "{"})
    TYPED.unlink()
    grade()
    TYPED.write_bytes(TYPED.read_bytes().replace(b'"",4', b"1,4", 1))
    grade()
    rows = table(MARKED / "marks.csv")
    assert [(row["square"], row["why"]) for row in rows] == [("", "1"), ("", "")]


def test_marks_saved_as_a_workbook_are_used_and_other_files_are_mentioned(grade):
    book = Workbook()
    book.active.append(list(table(TYPED)[0]))
    for row in table(TYPED):
        book.active.append(list((row | {"mark": 2}).values()))
    book.save(MARKED / "by-hand.xlsx")
    (MARKED / "by-hand.ods").touch()
    assert "by-hand.ods was not read" in grade()
    assert totals() == ["6", "6"]
    TYPED.write_bytes(TYPED.read_bytes().replace(b'"",4', b"3,4"))
    assert "by-hand.xlsx, row 2, give 007 two marks" in grade(status=1)


def test_mathematics_survives_in_a_written_answer(grade):
    words = r"It is $\frac{1}{4} \times 2 \neq 1$."
    zipped("in.zip", {"a.ipynb": work(why=f'"""\n{words}\n"""'), "b.ipynb": work(why=repr(words))})
    grade()
    for page in "by-hand.html", "feedback/a.html", "feedback/b.html":
        assert f"<pre>{words}</pre>" in (MARKED / page).read_text(encoding="utf-8")


def test_feedback_shows_a_students_own_code(grade):
    page = (MARKED / "feedback/007.html").read_text(encoding="utf-8")
    assert "def worth(rank):\n    return min(rank, 10)" in page


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("why,007,good", "row 2: 'good' is not a mark"),
        ("why,007,5", "from 0 to 4"),
        ("whu,007,1", "Did you mean 'why'"),
        ("why,007,1\nwhy,7,2", "two marks"),
    ],
)
def test_a_slip_in_typed_marks_is_named(grade, rows, cause):
    TYPED.write_text(f"question,student,mark\n{rows}", encoding="utf-8")
    assert cause in grade(status=1)


def test_a_mark_for_nobody_is_reported(grade):
    TYPED.write_text("question,student,mark\nwhy,008,1", encoding="utf-8")
    assert "no submission is from '008'" in grade()


def test_an_edited_result_is_kept(grade):
    assert "kept" not in grade()
    (MARKED / "marks.csv").write_bytes(b"mine")
    assert "marks.csv had been edited" in grade()
    assert (MARKED / "marks.old-1.csv").read_bytes() == b"mine"


def test_marks_are_scaled_only_on_request(grade):
    Path("book.csv").write_bytes(b"Student,ID,Section,Quiz (1)\nPoints Possible,,,25\nBo,007,A,\n")
    assert "give --out-of 25." in grade("--gradebook=book.csv", "--column=Quiz")
    assert table(MARKED / "book-marked.csv")[1]["Quiz (1)"] == "4.00"
    grade("--gradebook=book.csv", "--column=Quiz", "--out-of=25")
    assert table(MARKED / "book-marked.csv")[1]["Quiz (1)"] == "10.00"


def test_provided_files_lie_beside_the_notebook(grade):
    Path("data").mkdir()
    Path("data/n.txt").write_bytes(b"49")
    zipped("in.zip", {"a.ipynb": work(square="open('data/n.txt').read()")})
    grade("--provide", "data")
    assert totals() == ["6"]


@pytest.mark.parametrize("words", ["--jobs=0", "--timeout=nan", "--column=Quiz", "--provide=lost"])
def test_bad_options_are_refused(grade, words):
    assert words.split("=")[words.endswith("lost")] in grade(words, status=1)


def test_a_written_answer_that_is_not_python_is_still_read(grade):
    zipped("in.zip", {"a.ipynb": work(why='"It is "luck", I think."')})
    assert "leave out 1 answer" in grade()
    assert "luck&quot;, I think." in (MARKED / "by-hand.html").read_text(encoding="utf-8")


def test_a_namesake_in_the_roster_keeps_a_mark_out_of_the_gradebook(grade):
    zipped("in.zip", {"Ana Li.ipynb": UPLOADS["007.ipynb"]})
    Path("class.csv").write_bytes(b"ID,Name\n1,Ana Li\n2,Ana Li\n")
    Path("book.csv").write_bytes(b"ID,Name,Quiz\n2,Ana Li,\n")
    assert "could be" in grade("--roster=class.csv", "--gradebook=book.csv", "--column=Quiz")
    assert table(MARKED / "book-marked.csv")[0]["Quiz"] == ""


def test_marks_typed_under_the_first_release_still_count(grade):
    shutil.copy(SAMPLE, TYPED)
    assert "has changed" not in grade()
    assert totals() == ["7", "7"]
    assert TYPED.read_bytes() == SAMPLE.read_bytes()
