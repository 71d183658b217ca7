import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardkit.errors import CardkitError
from cardkit.teaching.marking import downloads, inbox
from cardkit.teaching.marking.assignment import Assignment
from cardkit.teaching.marking.roster import Directory, Student, read_roster
from cardkit.teaching.marking.submissions import sort_out
from cardkit.teaching.marking.versions import choose_versions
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
