import io
import json
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardkit.errors import CardkitError
from cardkit.teaching.authoring.build import students_copy
from cardkit.teaching.marking import downloads, inbox
from cardkit.teaching.marking.assignment import Assignment
from cardkit.teaching.marking.roster import Directory, Student, read_roster
from cardkit.teaching.marking.submissions import sort_out
from cardkit.teaching.marking.versions import choose_versions
from cardkit.teaching.marking.work import attached, read_work
from cardkit.teaching.notebooks import dumps
from tests.teaching.marking.pupils import QUIZ, work, zipped

DATA = Path(__file__).parents[2] / "data" / "gradebooks"
CANVAS, MOODLE = read_roster(DATA / "canvas.csv"), read_roster(DATA / "moodle.csv")
PUBLIC = work()


def sorted_out(source, roster=(), own=None):
    directory = Directory(roster)
    with downloads.opened(source, source / "marked") as (every, notes):
        found, strays = sort_out(inbox.parcels(every, "quiz", directory), QUIZ, directory)
    notes += strays + choose_versions(found, roster, own, Assignment(Path("quiz.json"), {}))
    return {one.who.id: one for one in found}, " ".join(notes)


@pytest.mark.parametrize(
    ("name", "roster", "id"),
    [
        ("exampleana_1001_555_quiz.ipynb", (), "1001"),
        ("submissions/example--ana_LATE_1001_555_my_quiz-2.ipynb", CANVAS, "1001"),
        ("müllersamplezoë_1002_555_quiz.ipynb", MOODLE, "0070452"),
        ("Ana Example_1002_assignsubmission_file_/quiz.ipynb", CANVAS, "1001"),
        ("Sam OPlaceholder_88_assignsubmission_file/work/quiz.ipynb", CANVAS, "1003"),
        ("明 示例_88_assignsubmission_file_quiz.ipynb", MOODLE, "0070454"),
        ("aexample/week 1/quiz.ipynb", CANVAS, "1001"),
        ("70451\\quiz.ipynb", MOODLE, "0070451"),
        ("quiz_aexample (1).ipynb", CANVAS, "1001"),
        ("Ana Example - Quiz.ipynb.txt", CANVAS, "1001"),
        ("s-12.ipynb", (), "s-12"),
        ("team_12_1002_555_quiz.ipynb", (), "1002"),
        ("the_4_aces_7000_LATE_1002_555_quiz.ipynb", CANVAS, "1002"),
        ("exampleana_1001_555_2026_quiz.ipynb", (), "1001"),
        ("LATE_anon_Ab3xY_555_quiz.ipynb", CANVAS, "anon_Ab3xY"),
        ("Lab_1_1002_aexample_attempt_2026-10-05-14-03-22_quiz.ipynb", CANVAS, "1001"),
        ("51234-90817 - Ana Example - Oct 5, 2026 203 PM/quiz.ipynb", CANVAS, "1001"),
        ("week 1/section A/exampleana_1001_555_quiz.ipynb", CANVAS, "1001"),
        ("aexample/hw_1_2_quiz.ipynb", CANVAS, "1001"),
    ],
)
def test_whose_a_file_is(tmp_path, name, roster, id):
    found, _ = sorted_out(
        zipped(tmp_path / "a.zip", {name: PUBLIC, "__MACOSX/._x.ipynb": ""}), roster
    )
    assert list(found) == [id]
    assert found[id].late == ("LATE" in name)


@pytest.mark.parametrize(
    "names",
    [
        ("a_1_99_quiz-1.ipynb", "a_LATE_1_100_quiz.ipynb"),
        ("aexample/quiz (9).ipynb", "aexample/quiz (10).ipynb"),
        ("aexample/quiz.ipynb", "aexample/quiz-Copy1.ipynb"),
        ("aexample/quiz.old-3.ipynb", "aexample/quiz.ipynb"),
        ("aexample/quiz.ipynb", "aexample (1)/quiz.ipynb"),
        ("aexample.ipynb", "1001/quiz-1.ipynb"),
        [f"Q_aexample_attempt_2026-10-0{day}-14-03-22_quiz.ipynb" for day in (5, 6)],
        [f"5-9 - Ana Example - Oct 5, 2026 {time}/quiz.ipynb" for time in ("917 AM", "103 PM")],
    ],
)
def test_the_latest_of_repeats_counts(tmp_path, names):
    found, _ = sorted_out(zipped(tmp_path / "a.zip", dict.fromkeys(names, PUBLIC)), CANVAS)
    (one,) = found.values()
    assert one.notes == [f"Of 2 notebooks, {names[1]} was marked."]


def test_a_later_file_that_is_broken_or_another_notebook_does_not_hide_the_work(tmp_path):
    uploads = {"a_1_1_x.ipynb": PUBLIC, "a_1_2_y.ipynb": '{"cells": []}', "a_1_3_z.ipynb": "{"}
    one = sorted_out(zipped(tmp_path / "a.zip", uploads))[0]["1"]
    assert one.notebook.name == "x.ipynb"
    assert one.notes[0].startswith("Could not use z.ipynb. It is not a notebook")


def test_a_later_notebook_that_is_untouched_does_not_hide_the_work(tmp_path):
    uploads = {"a_1_1_done.ipynb": PUBLIC, "a_1_2_quiz.ipynb": dumps(students_copy(QUIZ))}
    assert sorted_out(zipped(tmp_path / "a.zip", uploads))[0]["1"].notebook.name == "done.ipynb"


def test_a_folder_with_strays_and_a_file_that_only_its_stamp_identifies(tmp_path):
    files = {"quiz (3).ipynb": work("1002"), "class.csv": "", "aexample.pdf": "", "marked/a/b": ""}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    found, notes = sorted_out(tmp_path, CANVAS)
    assert list(found) == ["1001", "1002"]
    assert found["1001"].notes == ["No notebook was handed in, only aexample.pdf."]
    assert "Passed over 'class.csv'" in notes


@pytest.mark.parametrize("roster", [CANVAS, ()])
def test_a_copied_or_public_notebook_is_marked_as_the_students_own_version(tmp_path, roster):
    ids = ("aexample", "zmuller", "soplace")
    copies = (work("aexample"), work("aexample"), PUBLIC)
    source = zipped(
        tmp_path / "a.zip", {f"{i}/quiz.ipynb": c for i, c in zip(ids, copies, strict=True)}
    )
    found, _ = sorted_out(source, roster)
    by_version = {one.version: one for one in found.values()}
    assert set(by_version) == set(ids)
    assert "was assigned to aexample" in by_version["zmuller"].private[0]
    assert {one.version for one in sorted_out(source, roster, own=False)[0].values()} == {None}


def test_without_a_roster_moodle_leaves_only_the_stamp(tmp_path):
    entries = {f"Ana Li_{n}_assignsubmission_file/quiz.ipynb": work("s1") for n in (8, 9)}
    found, notes = sorted_out(zipped(tmp_path / "a.zip", entries))
    assert {id: one.version for id, one in found.items()} == {"Ana Li 8": "s1", "Ana Li 9": "s1"}
    assert "only the notebook says which version" in notes
    assert "Someone else also handed in the copy for s1." in found["Ana Li 8"].private


def test_namesakes_are_not_guessed_between(tmp_path):
    roster = [Student(id, "Ana Li", {"id": id}) for id in ("s1", "s2")]
    source = zipped(tmp_path / "a.zip", {"Ana Li_8_assignsubmission_file/quiz.ipynb": work("s1")})
    (one,) = sorted_out(source, roster)[0].values()
    assert not one.enrolled
    assert "could be Ana Li (s1) or Ana Li (s2)" in one.private[0]


def test_paths_that_escape_and_files_that_swell_are_passed_over(tmp_path):
    entries = dict.fromkeys(["../a.ipynb", "b/../../b.ipynb", str(tmp_path / "c.ipynb")], PUBLIC)
    entries |= {"big.ipynb": bytes(downloads.MAX_BYTES + 1), "fine.ipynb": PUBLIC}
    (tmp_path / "in").mkdir()
    found, notes = sorted_out(zipped(tmp_path / "in" / "a.zip", entries))
    assert [(id, bool(one.notebook)) for id, one in found.items()] == [
        ("big", False),
        ("fine", True),
    ]
    assert "over the limit" in found["big"].notes[0]
    assert notes.count("leads out of the zip") == 3
    assert not list(tmp_path.rglob("*.ipynb"))


def roster_from(folder, text):
    (folder / "class.csv").write_text(text, encoding="utf-8")
    return read_roster(folder / "class.csv")


@pytest.mark.parametrize("roster", [CANVAS, ()])
@pytest.mark.parametrize(
    "names",
    [
        ("Week 3/quiz.ipynb", "Week 3/quiz(1).ipynb"),
        ("Copy of quiz.ipynb", "Copy of Copy of quiz(1).ipynb"),
        ("final.ipynb", "final (1).ipynb"),
        ("anon_a1_5_quiz.ipynb", "anon_b2_6_quiz.ipynb"),
        [f"Participant_{n}_assignsubmission_file/quiz.ipynb" for n in (1002, 1001)],
    ],
)
def test_where_only_the_notebook_says_whose_it_is(tmp_path, names, roster):
    bare = json.dumps(json.loads(work("1002")) | {"metadata": {}})  # as some editors save it
    entries = dict(zip(names, (work("1001"), bare), strict=True))
    found, notes = sorted_out(zipped(tmp_path / "a.zip", entries), roster)
    assert {id: str(one.notebook) for id, one in found.items()} == {
        "1001": names[0],
        "1002": names[1],
    }
    assert "only the notebook says" in notes


def test_a_stamp_does_not_displace_a_students_own_folder(tmp_path):
    entries = {"aexample/quiz.ipynb": work("1001"), "stranger/quiz (1).ipynb": work("1001")}
    found, _ = sorted_out(zipped(tmp_path / "a.zip", entries), CANVAS)
    assert [(id, bool(one.unsure)) for id, one in found.items()] == [
        ("1001", False),
        ("stranger", True),
    ]
    assert found["1001"].notebook.parts[0] == "aexample"


def test_two_notebooks_with_one_stamp_and_no_name_go_to_a_person(tmp_path):
    entries = {"quiz.ipynb": work("1001"), "quiz(1).ipynb": work("1001", square="1")}
    assert sorted_out(zipped(tmp_path / "a.zip", entries), CANVAS)[0]["1001"].unsure


WORKSHEET = """Identifier,Full name,Email address,Group
Participant 7,Ana Example,a@example.org,Team 1
Participant 8,Ben Sample,b@example.org,Team 1
Participant 9,Marie Trial,m@example.org,Team 11
"""


@pytest.mark.parametrize(
    "names",
    [
        ["Team 1_9_assignsubmission_file/quiz.ipynb"],  # 9 is the group's number, and Marie's too
        ["team_1_1001_555_quiz.ipynb", "team_1_1002_556_quiz.ipynb"],
        ["Quiz_Team 1_attempt_2026-10-05-14-03-22_quiz.ipynb"],
        [
            "Team 1-Ana Example_7_assignsubmission_file_/quiz.ipynb",
            "Team 1-Ben Sample_8_assignsubmission_file_/quiz.ipynb",
        ],
    ],
)
def test_a_groups_work_goes_to_its_members(tmp_path, names):
    source = zipped(tmp_path / "a.zip", dict.fromkeys(names, work("b@example.org")))
    found, _ = sorted_out(source, roster_from(tmp_path, WORKSHEET))
    assert {id: (one.version, one.unsure) for id, one in found.items()} == {
        "a@example.org": ("b@example.org", ""),
        "b@example.org": ("b@example.org", ""),
    }


@pytest.mark.parametrize("folder", ["Team 2_9", "Anne-Marie Trial_5", "Marie Trial_5"])
def test_a_number_or_half_a_name_is_not_enough(tmp_path, folder):
    source = zipped(tmp_path / "a.zip", {f"{folder}_assignsubmission_file/quiz.ipynb": PUBLIC})
    (one,) = sorted_out(source, roster_from(tmp_path, WORKSHEET))[0].values()
    assert not one.enrolled and "Nobody in the roster" in one.private[0]


def test_a_blackboard_username_is_not_taken_for_anothers_id(tmp_path):
    roster = roster_from(tmp_path, "Username,Student ID\n77,88\n88,99\nj_li,5\nli,6\n")
    users = "88", "99", "j_li"
    entries = {f"Lab_1_{user}_attempt_2026-10-05-14-03-22_quiz.ipynb": PUBLIC for user in users}
    found = sorted_out(zipped(tmp_path / "a.zip", entries), roster)[0].values()
    assert {one.who.id: one.notebook.name for one in found if one.enrolled}.keys() == {"99", "5"}
    assert sorted(one.parcel.account for one in found if one.enrolled) == ["88", "j_li"]


def inner_zip(entries):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, text in entries.items():
            archive.writestr(name, text)
    return data.getvalue()


READER = work(square='open("data/n.txt").read()')


@pytest.mark.parametrize(
    ("entries", "path"),
    [
        ({"a/quiz.ipynb": READER, "a/data/n.txt": "new", "a/old/n.txt": "old"}, "data/n.txt"),
        ({"a/work/quiz.ipynb": READER, "a/n.txt": "new"}, "../n.txt"),
        ({"a_1_5_quiz.ipynb": READER, "a_1_6_n.txt": "new"}, "data/n.txt"),
        ({"a_1_5_quiz-1.ipynb": READER, "a_1_2_h.py": "old", "a_1_6_h-1.py": "new"}, "h.py"),
        ({"a_1_5_quiz.ipynb": READER, "a_1_6_d.csv": "new", "a_1_7_d-1.csv": "other"}, "d.csv"),
        ({"a/quiz.ipynb": READER, "a/n (1).txt": "new"}, "n.txt"),
        ({"a_1_5_w.zip": inner_zip({"w/quiz.ipynb": READER, "w/data/n.txt": "new"})}, "data/n.txt"),
        ({"a/quiz.ipynb": READER, "a/data.zip": inner_zip({"data/n.txt": "new"})}, "data/n.txt"),
    ],
)
def test_files_arrive_where_the_notebook_looks_for_them(tmp_path, entries, path):
    with downloads.opened(zipped(tmp_path / "a.zip", entries), tmp_path) as (every, _):
        (one,), _ = sort_out(inbox.parcels(every, "quiz", Directory([])), QUIZ, Directory([]))
        beside = attached(one.notebook, read_work(one.notebook), one.parcel.files, [])
    assert beside[path] == b"new"


def test_a_students_zip_past_the_limit_or_damaged_is_reported(tmp_path):
    many = inner_zip({f"{n}.ipynb": "" for n in range(downloads.MAX_IN_ZIP + 1)})
    entries = {"a_1_5_w.zip": many, "b_2_6_w.zip": "PK", "c_3_7_quiz.ipynb": PUBLIC}
    found, notes = sorted_out(zipped(tmp_path / "a.zip", entries))
    assert [bool(one.notebook) for one in found.values()] == [False, False, True]
    assert "over 1,000 files" in notes and "Could not open 'b_2_6_w.zip'" in notes


JSON = st.recursive(
    st.none() | st.integers() | st.sampled_from(["code", "square = 1", "\ud800"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["cell_type", "source", "id", "cardkit", "student"]), inner
        )
    ),
    max_leaves=8,
)


@given(
    st.text("a1_/.\\ (é", min_size=1),
    JSON,
    JSON,
    st.none() | st.floats(0, 1),
    st.binary(max_size=4),
)
def test_any_zip_is_sorted_out_or_refused(tmp_path_factory, name, cells, metadata, where, damage):
    text = json.dumps({"cells": cells, "metadata": metadata})
    path = zipped(tmp_path_factory.getbasetemp() / "any.zip", {f"{name}x.ipynb": text})
    if where is not None:
        data = path.read_bytes()
        at = int(where * len(data))
        path.write_bytes(data[:at] + damage + data[at + len(damage) :])
    try:
        found, _ = sorted_out(path, CANVAS)
    except CardkitError as error:
        assert str(path) in str(error)
    else:
        assert all(one.notebook or one.notes for one in found.values())
