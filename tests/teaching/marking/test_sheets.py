import csv
import io
import zipfile
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from cardkit.errors import CardkitError
from cardkit.teaching.marking import sheets
from cardkit.teaching.marking.gradebook import Gradebook
from cardkit.teaching.marking.roster import Directory, Student, read_roster, read_sheet

DATA = Path(__file__).parents[2] / "data" / "gradebooks"
CANVAS, MOODLE = DATA / "canvas.csv", DATA / "moodle.csv"
ROWS = [["Name", "Student ID", "Quiz"], ["Müller, Zoë", "007", "9.5"], ["Sam O'Neil", "12", ""]]
CLASS = [Student("007", "Müller, Zoë"), Student("12", "Sam O'Neil")]


def text(rows, **how):
    csv.writer(out := io.StringIO(), **how).writerows(rows)
    return out.getvalue()


def workbook(*tabs):
    book = Workbook()
    for rows in tabs:
        tab = book.create_sheet()
        for row in rows:
            tab.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


def file(folder, data, name="class.csv"):
    (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder / name


SAVED = {
    "plain": text(ROWS),
    "quoted": text(ROWS, quoting=csv.QUOTE_ALL, lineterminator="\n"),
    "semicolons": "sep=;\n" + text(ROWS, delimiter=";").replace("9.5", "9,5"),
    "old Mac": text(ROWS, lineterminator="\r").rstrip(),
    "Excel Unicode": text(ROWS, delimiter="\t").encode("utf-16"),
    "UTF-16 unmarked": text(ROWS).encode("utf-16-be"),
    "byte-order mark": text(ROWS).encode("utf-8-sig"),
    "Windows": text(ROWS).encode("cp1252"),
    "title": text([["Students"], [], *ROWS[:2], ["", "", ""], ROWS[0], ROWS[2], ["Total", "", ""]]),
    "headings": text([[" NAME ", "student_id", "quiz"], *ROWS[1:]]),
    "kept as text": text(ROWS).replace("007", '"=""007"""').replace("12", "12.0"),
    "xlsx": workbook([["Read me"]], [["Fall term"], [], *ROWS[:2], ["Sam O'Neil", 12]]),
}


@pytest.mark.parametrize("how", SAVED)
def test_every_way_of_saving_reads_alike_and_is_written_back_alike(tmp_path, how):
    path = file(tmp_path, SAVED[how])
    assert read_roster(path) == CLASS
    before = read_sheet(path)
    if how != "xlsx":
        assert before.changed({}) == path.read_bytes()
    filled, _ = Gradebook(path, "QUIZ").filled(
        [(Student("7", "", {"label": "7"}), Decimal("2.25"))]
    )
    after = read_sheet(file(tmp_path, filled, "new"))
    changes = [
        (old, new)
        for rows in zip(before.rows, after.rows, strict=True)
        for old, new in zip(*rows, strict=False)
        if old != new
    ]
    assert changes == [("9,5", "2,25") if how == "semicolons" else ("9.5", "2.25")]


@pytest.mark.parametrize(
    ("name", "page"),
    [("Ѓорѓи Пётр", "cp1251"), ("Šťastný", "cp1250"), ("佐藤、花子", "cp932"), ("明 示例", "gbk")],
)
def test_in_another_code_page_ids_match_and_the_file_comes_back_intact(tmp_path, name, page):
    data = f"ID,Name,Quiz\r\ns1,{name},\r\n".encode(page)
    filled, _ = Gradebook(file(tmp_path, data), "Quiz").filled([(by_label("s1"), Decimal(2))])
    assert filled == data.replace(b",\r\n", b",2.00\r\n")


def test_the_samples():
    assert [s.id for s in read_roster(CANVAS)] == ["1001", "1002", "1003", "1004"]
    assert read_roster(MOODLE)[1:3] == [
        Student("0070452", "Zoë Müller-Sample"),
        Student("soplace@example.edu", "Sam O'Placeholder"),
    ]


def test_a_list_of_names_is_not_split_at_its_commas(tmp_path):
    assert [s.id for s in read_roster(file(tmp_path, "Name\nLi, Ana\nBo\n"))] == ["Li, Ana", "Bo"]


def test_a_workbook_keeps_its_formats_and_formulas(tmp_path):
    book = load_workbook(io.BytesIO(workbook([["ID", "Quiz", "Twice"], [451, None, "=2*B2"]])))
    book.worksheets[1]["A2"].number_format = "00000"
    book.save(path := tmp_path / "class.xlsx")
    (student,) = read_roster(path)
    assert student.id == "00451"
    filled, _ = Gradebook(path, "Quiz").filled([(student, Decimal(3))])
    tab = load_workbook(io.BytesIO(filled)).worksheets[1]
    assert [cell.value for cell in tab[2]] == [451, 3, "=2*B2"]
    assert tab["A2"].number_format == "00000"


REFUSED = [
    ("", "is empty"),
    ("ana\nbo\n", "no row of headings"),
    ("ID,Name\n", "no students"),
    ("ID,Name\n1,Ana\n,Bo\n", "row 3: 'Bo' has no id"),
    ("ID,Name\n7,Ana\n007,Bo\n", "same id as Ana"),
    ("Name\nAna\nAna\n", "same id"),
    ("Name,ID\nLi, Ana,1\n", "row 2 has more cells"),
    ('ID,Name\n1,"Ana\n2,Bo\n', "row 2 opens a quotation"),
    ("ID,Name\n1.23457E+11,Ana\n", "rounded this id"),
    ("ID,id\n1,2\n", "two columns"),
    (b"\xd0\xcf\x11\xe0", "Save it as CSV"),
    (b"PK\3\4", "damaged"),
    (workbook(ROWS, ROWS[:2]), "on both"),
    ("ID\n" + "1\n" * sheets.MAX_ROWS, "over the limit"),
]


@pytest.mark.parametrize(("data", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_a_refusal_names_its_cause(tmp_path, data, cause):
    with pytest.raises(CardkitError, match=cause):
        read_roster(file(tmp_path, data))


def test_a_workbook_that_unpacks_hugely_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "MAX_UNPACKED", 10_000)
    with zipfile.ZipFile(path := tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", " " * 10_001)
    with pytest.raises(CardkitError, match="unpacks to over"):
        read_roster(path)


@given(
    st.sampled_from(
        [CANVAS.read_bytes(), SAVED["Excel Unicode"], SAVED["xlsx"], b"ID,Name\n", b""]
    ),
    st.lists(
        st.tuples(st.floats(0, 1), st.integers(0, 9), st.binary() | st.sampled_from([b'"', b"\n"])),
        max_size=3,
    ),
)
def test_any_file_is_read_without_loss_or_refused(tmp_path_factory, data, edits):
    for where, cut, new in edits:
        at = int(where * len(data))
        data = data[:at] + new + data[at + cut :]
    path = file(tmp_path_factory.getbasetemp(), data)
    try:
        assert all(student.id for student in read_roster(path))
    except CardkitError as error:
        assert str(path) in str(error)
    else:
        assert data.startswith(b"PK") or read_sheet(path).changed({}) == data


@given(st.lists(st.lists(st.text('a1 ,;"\n\té'), min_size=2, max_size=2)), st.sampled_from(",;\t"))
def test_cells_are_read_as_the_csv_module_wrote_them(tmp_path_factory, rows, separator):
    rows = [["ID", "Name"], *rows]
    path = file(tmp_path_factory.getbasetemp(), text(rows, delimiter=separator))
    assert read_sheet(path).rows == rows


@pytest.mark.parametrize("typed", ["=1+1", " +1", "\t@SUM(A1)", "-2", "\r\n=A1"])
def test_text_is_never_a_formula(typed):
    ((cell, number),) = csv.reader(
        sheets.new_csv([[typed, Decimal(2)]]).decode("utf-8-sig").splitlines()
    )
    assert (cell, number) == ("'" + typed.strip(), "2")


@pytest.mark.parametrize("typed", ["2.5", " 2,50 ", "2.5E+00", "２．５", "+2.5"])
def test_a_mark_however_it_is_typed(typed):
    assert sheets.typed_mark(typed) == Decimal("2.5")


def by_label(label):
    return Student(label, label, {"label": label})


@pytest.mark.parametrize(
    ("book", "label", "found"),
    [
        *((CANVAS, label, "1002") for label in ("1002", "70452", "ZMuller", "zoe muller sample")),
        (CANVAS, "明 示例", "1004"),
        (MOODLE, "soplace", "soplace@example.edu"),
        (MOODLE, "O’Placeholder, Sam", "soplace@example.edu"),
        (CANVAS, "Ana", None),
    ],
)
def test_a_student_is_found_by_any_id_or_their_whole_name(book, label, found):
    matches = Directory(read_roster(book)).find(by_label(label))
    assert [student.id for student in matches] == ([found] if found else [])


def test_a_namesake_with_another_canvas_id_is_somebody_else():
    assert not Directory(read_roster(CANVAS)).find(Student("9", "exampleana", {"canvas": "9"}))


def test_filling_changes_only_the_marks_and_tells_the_rest():
    marks = [("1001", "8.125"), ("soplace", "3"), ("nobody", "1"), ("1004", "10")]
    filled, notes = Gradebook(CANVAS, "week 1 quiz").filled(
        [(by_label(label), Decimal(mark)) for label, mark in marks]
    )
    assert filled == CANVAS.read_bytes().replace(b"9.50,,95", b"8.13,,95")
    assert notes == [
        "Changed from 9.50 to 8.13: Example, Ana (1001).",
        "Left as excused: O'Placeholder, Sam (1003), who would have 3.00.",
        "Submission without a student: nobody, with 1.00.",
        "Student without a submission: Müller-Sample, Zoë (1002).",
    ]


def test_nothing_is_filled_in_on_a_guess(tmp_path):
    path = file(tmp_path, "ID,Name,Quiz\n1,Ana Li,\n2,Ana Li,\n3,Bo Yu,\n")
    marks = [(by_label(label), Decimal(1)) for label in ("Ana Li", "3", "Bo Yu")]
    filled, notes = Gradebook(path, "Quiz").filled(marks)
    assert filled == path.read_bytes()
    assert "could be Ana Li (1) in row 2 or Ana Li (2) in row 3" in notes[0]
    assert sum("is not the only Bo Yu (3)" in note for note in notes) == 2


@pytest.mark.parametrize(
    "name", ["counting", "Assignment: Counting", "Assignment: Counting (Real)"]
)
def test_a_column_is_found_without_its_trimmings(name):
    assert Gradebook(MOODLE, name).heading == "Assignment: Counting (Real)"


@pytest.mark.parametrize(
    ("name", "cause"),
    [("Final Score", "does not take"), ("ID", "does not take"), ("Countign", "Did you mean")],
)
def test_a_column_that_cannot_be_filled(name, cause):
    with pytest.raises(CardkitError, match=cause):
        Gradebook(CANVAS, name)


def test_two_columns_of_one_name(tmp_path):
    with pytest.raises(CardkitError, match=r"could be 'Quiz \(1\)' or 'Quiz \(2\)'"):
        Gradebook(file(tmp_path, "Student,ID,Section,Quiz (1),Quiz (2)\nAna,1,A,,\n"), "Quiz")


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("Lab 11", "Lab 1.1"),
        ("Lab 1.1", "Lab 1-1"),
        ("C++", "C"),
        ("Retake: Dice (48212)", "Dice"),
        ("Dice (2)", "Dice"),
        ("Assignment: Dice (Percentage)", "Dice"),
        ("Dice [Total Pts: up to 9 Score] |4", "Dice"),
    ],
)
def test_a_difference_that_may_be_meant_is_no_match(tmp_path, heading, name):
    with pytest.raises(CardkitError, match="There is no column"):
        Gradebook(file(tmp_path, f"ID,{heading}\n1,\n"), name)


@pytest.mark.parametrize(
    "rows",
    [
        "Name,Role,Year\nAna,Student,First\nBo,Student,Second\n",
        ",Name,Role\n0,Ana,Student\n1,Bo,Student\n",
        "ID,Name,Quiz\n1,Ana,2\n2,Bo,3\nTotal,,5\n",
        "Students,Fall,Section A\nName,Email\nAna,a@example.org\nBo,b@example.org\n",
        '"First name":"Last name":"Assignment: Dice (Real)"\nAna::-\nBo::-\n',
    ],
)
def test_neither_a_student_nor_a_title_is_taken_for_the_headings(tmp_path, rows):
    assert [student.name for student in read_roster(file(tmp_path, rows))] == ["Ana", "Bo"]
