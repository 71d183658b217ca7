"""One assignment through a term, and back into each of the four systems."""

import re
import shutil
import zipfile
from pathlib import Path

import pytest

from cardkit.cli import main
from cardkit.teaching import notebooks
from cardkit.teaching.authoring.build import students_copy
from cardkit.teaching.authoring.worksheet import Worksheet
from cardkit.teaching.marking.assignment import Assignment
from tests.teaching.examples import run, saved, sealed, solved
from tests.teaching.marking.pupils import answered, table, zipped

SAMPLE = Path(__file__).parents[2] / "samples" / "assignment-1.json"
CLASS = [("77001", "Ana", "Example"), ("77002", "Ben", "Sample"), ("77003", "Cy", "Trial")]
NAMES = {
    "canvas": "{last}{first}_{n}_5{n}_quiz.ipynb",
    "moodle": "{first} {last}_8{n}_assignsubmission_file/quiz.ipynb",
    "blackboard": "Quiz_1_{first}_attempt_2026-10-05-14-03-22_quiz.ipynb",
    "brightspace": "5{n}-90817 - {first} {last} - Oct 5, 2026 203 PM/quiz.ipynb",
}
# The headings, a student's row, and the name that the instructor gives for the column.
BOOKS = {
    "canvas": (
        "LastName,FirstName,ID,SIS User ID,Section,Quiz (48212)\n,,,,,Manual Posting\n"
        "    Points Possible,,,,,10.00\nStudent,Test,1999,,A,",
        "{last},{first},{n},{id},A,{mark}",
        "Quiz",
    ),
    "moodle": (
        "Identifier,Full name,Status,Grade,Maximum Grade",
        "Participant 8{n},{first} {last},Submitted,{mark},10.00",
        "Grade",
    ),
    "blackboard": (
        '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Quiz [Total Pts: 10 Score] |40771"',
        '"{last}"\t"{first}"\t"{first}"\t"{id}"\t"{mark}"',
        "quiz",
    ),
    "brightspace": (
        "OrgDefinedId,Last Name,First Name,Quiz Points Grade <Numeric MaxPoints:10>,"
        "End-of-Line Indicator",
        "#{id},{last},{first},{mark},#",
        "Quiz",
    ),
}
PEOPLE = [{"n": n, "id": id, "first": a, "last": b} for n, (id, a, b) in enumerate(CLASS, 1001)]


def write_quiz(options="range(7, 1000)", expected="n * n"):
    saved(
        Path(),
        'md:What is <span data-vary="n">7</span> squared?',
        f"n = check.vary({options})\n" + solved(f"square = {expected}"),
        f'check.number("square", {expected}, hints=["Multiply."], points=2)',
        *("md:Why?", solved('why = "It just is."'), 'check.written("why", ["a reason"], points=3)'),
    )


@pytest.fixture
def cardkit(capsys):
    def command(name, *words, status=0):
        assert main([name, "solutions/quiz.ipynb", *words]) == status
        return "".join(capsys.readouterr())

    return command


def roster(students):
    rows = "".join(f"{id},{first} {last}\n" for id, first, last in students)
    Path("class.csv").write_text(f"Student number,Name\n{rows}", encoding="utf-8")
    return "--roster=class.csv"


def copy_of(id):
    return notebooks.read(f"assigned/quiz/{id}/quiz.ipynb")


def test_a_term(cardkit):
    write_quiz(expected="n * 2")  # a slip, which is found later
    cardkit("assign", roster(CLASS[:2]), "--no-feedback")
    first_two = [copy_of(id) for id, *_ in CLASS[:2]]
    write_quiz("range(1000, 2000)", "n * 2")
    assert "All without feedback" in cardkit("assign", roster(CLASS[2:]))  # the late student
    assert [copy_of(id) for id, *_ in CLASS[:2]] == first_two
    ns = [run(copy_of(id))["n"] for id, *_ in CLASS]
    assert max(ns[:2]) < 1000 <= ns[2]
    key = Path("assigned/quiz-key.html").read_text(encoding="utf-8")
    assert re.findall(r"n = (\d+)", key) == list(map(str, ns))

    squares = [ns[0] ** 2, ns[1] * 2, ns[2] ** 2]
    whys = ['"By area."', '"No idea."', '"Because."']

    def grade(system, *words):
        entries = {}
        for person, square, why in zip(PEOPLE, squares, whys, strict=True):
            done = answered(copy_of(person["id"]), square=str(square), why=why)
            entries[NAMES[system].format(**person)] = notebooks.dumps(done | {"metadata": {}})
        zipped("in.zip", entries)
        said = cardkit("grade", "in.zip", *words)
        return [row["total"] for row in table(Path("marked/quiz/marks.csv"))], said

    assert grade("moodle")[0] == ["0", "2", "0"]
    write_quiz("range(1000, 2000)")
    totals, said = grade("moodle")
    assert totals == ["2", "0", "2"] and "Changed since it was assigned" in said

    typed = Path("marked/quiz/by-hand.csv")
    for mark in b"3", b"0", b"1":
        typed.write_bytes(typed.read_bytes().replace(b'"",3', mark + b",3", 1))
    assert grade("moodle")[0] == ["5", "0", "3"]
    squares[1], whys[1] = ns[1] ** 2, '"It is a square."'  # a resubmission
    totals, said = grade("moodle")
    assert totals == ["5", "2", "3"] and "leave out 1 answer" in said
    typed.write_bytes(typed.read_bytes().replace(b'"",3', b"2.5,3"))

    for system, (top, row, column) in BOOKS.items():
        encoding = "utf-16" if system == "blackboard" else "utf-8"

        def book(marks, top=top, row=row, encoding=encoding):
            rows = (row.format(**one, mark=mark) for one, mark in zip(PEOPLE, marks, strict=True))
            return "\n".join([top, *rows, ""]).encode(encoding)

        Path("book.xls").write_bytes(book(["", "", ""]))
        flags = "--gradebook=book.xls", f"--column={column}"
        assert "give --out-of 10." in grade(system, *flags)[1]
        said = grade(system, *flags, "--out-of=10")[1]
        assert Path("marked/quiz/book-marked.xls").read_bytes() == book(["10.00", "9.00", "6.00"])
        assert re.search(
            r"Filled in 3 marks under '(Quiz|Grade).*', out of 10, scaled from 5", said
        )
        with zipfile.ZipFile("marked/quiz/feedback.zip") as returned:
            for name, person in zip(returned.namelist(), PEOPLE, strict=True):
                assert name.startswith(NAMES[system].format(**person).removesuffix("quiz.ipynb"))
                assert person["first"] in returned.read(name).decode()


def test_a_classmates_copy_goes_to_a_person_and_the_page_names_nobody(cardkit):
    write_quiz()
    cardkit("assign", roster(CLASS))
    done = notebooks.dumps(answered(copy_of("77001"), square="n * n"))
    zipped("in.zip", {NAMES["moodle"].format(**PEOPLE[1]): done})
    assert "It was assigned to 77001" in cardkit("grade", "in.zip")
    assert [row["square"] for row in table(Path("marked/quiz/marks.csv"))] == [""]
    page = Path("marked/quiz/feedback/77002.html").read_text(encoding="utf-8")
    assert "made for another student" in page and "77001" not in page


def test_flags_are_kept_for_a_folder_until_they_are_changed(cardkit):
    write_quiz()
    cardkit("assign", roster(CLASS), "--no-feedback", "--url=https://example.org/cards")
    assert "https://example.org/cards/cardkit-" in copy_of("77001")["cells"][0]["source"]
    cardkit("assign", roster(CLASS[:1]), "--feedback", "--no-hints")
    assert copy_of("77001")["cells"][0]["id"] == "cardkit-install"
    checks = [sealed(copy_of(id))["questions"]["square"]["code"] for id in ("77001", "77002")]
    assert "hints=[]" in checks[0] and checks[1] == ""


def test_a_late_student_joins_work_that_was_assigned_before_there_were_records(cardkit):
    write_quiz()
    copy = students_copy(Worksheet.read("solutions/quiz.ipynb").version("77001"), feedback=False)
    copy["metadata"]["cardkit"]["student"] = "77001"  # and not in its seal
    notebooks.write("assigned/quiz/77001/quiz.ipynb", copy)
    Path("assigned/quiz-key.html").write_bytes(b"the old key")
    said = cardkit("assign", roster(CLASS[2:]))
    assert "All without feedback" in said and "key for 2 students" in said
    assert Path("assigned/quiz-key.old-1.html").read_bytes() == b"the old key"


def test_a_student_has_one_version_whichever_id_a_roster_gives_first(cardkit):
    write_quiz()
    cardkit("assign", roster(CLASS[:1]))
    Path("class.csv").write_bytes(b"ID,SIS User ID,Name\n1001,77001,Ana Example\n")
    cardkit("assign", "--roster=class.csv")
    assert [path.name for path in Path("assigned/quiz").iterdir()] == ["77001"]


def test_a_notebook_in_a_folder_that_is_read_only_can_still_be_assigned(cardkit, monkeypatch):
    write_quiz()
    monkeypatch.setattr("os.access", lambda path, mode: False)
    assert "no record is kept" in cardkit("assign", roster(CLASS))
    assert copy_of("77001") and not Path("solutions/quiz.assigned.json").exists()


def test_a_record_in_format_1_opens_and_a_newer_or_damaged_one_is_explained(cardkit):
    write_quiz()
    record = Path(shutil.copy(SAMPLE, "solutions/quiz.assigned.json"))
    assert Assignment.of(Path("solutions/quiz.ipynb")).withholds("feedback")
    cardkit("assign", roster(CLASS[:1]))
    assert run(copy_of("77001"))["n"] == 12
    for old, new, said in ('"format": 1', '"format": 2', "newer"), ('"12"', "12", "is damaged"):
        record.write_text(SAMPLE.read_text("utf-8").replace(old, new), encoding="utf-8")
        assert said in cardkit("assign", roster(CLASS), status=1)
