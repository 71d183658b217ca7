"""The parts of `cardkit site` that need no JupyterLite. The whole is tried in tests/browser/."""

import shutil
import sys
from base64 import urlsafe_b64decode
from csv import reader
from hashlib import sha256
from zipfile import ZipFile

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from uv import find_uv_bin

from cardkit import CardkitError, files
from cardkit.site import building, colab, publishing, reading_pages, wheels
from cardkit.teaching import install_cell, notebooks
from cardkit.teaching.authoring.build import seal_in
from cardkit.teaching.authoring.new_lesson import new_lesson
from cardkit.teaching.marking.assign import assign
from cardkit.teaching.marking.roster import Student
from tests.installed import output_of
from tests.site.offline import hosting


def tree(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {
        path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8")
        for path in found
        if path.name != publishing.RECORD
    }


@pytest.fixture
def publish(tmp_path):
    def publish(content):
        shutil.rmtree(tmp_path / "draft", ignore_errors=True)
        for name, text in content.items():
            files.write(tmp_path / "draft" / name, text)
        publishing.publish(tmp_path / "draft", tmp_path / "www")

    return publish


def test_a_second_build_replaces_and_removes_only_its_own_files(publish, tmp_path):
    publish({"index.html": "1", "old/gone.html": "1", "old/edited.html": "1"})
    theirs = {"CNAME": "mine", "old/edited.html": "mine"}
    for name, text in theirs.items():
        files.write(tmp_path / "www" / name, text)
    publish({"index.html": "2"})
    assert tree(tmp_path / "www") == {"index.html": "2"} | theirs


@pytest.mark.parametrize("name", ["a.html", "b.html", "c", "b.html/inside"])
def test_a_file_in_the_way_stops_everything(publish, tmp_path, name):
    publish({"0.html": "1", "a.html": "1"})
    files.write(tmp_path / "www" / name, "mine")
    before = tree(tmp_path / "www")
    with pytest.raises(CardkitError, match="is in the way"):
        publish({"0.html": "2", "a.html": "2", "b.html": "2", "c/d.html": "2"})
    assert tree(tmp_path / "www") == before


def test_the_wheel_that_earlier_notebooks_install_stays(publish, tmp_path):
    publish({"cardkit-0.1.0-py3-none-any.whl": "1"})
    publish({"cardkit-0.2.0-py3-none-any.whl": "2"})
    assert sorted(tree(tmp_path / "www").values()) == ["1", "2"]


def test_a_build_that_was_cut_short_can_be_run_again(publish, tmp_path, monkeypatch):
    publish({"a": "1", "b": "1"})

    def write(path, content, write=files.write):
        if path == tmp_path / "www/b":
            raise KeyboardInterrupt
        write(path, content)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(files, "write", write)
        publish({"a": "2", "b": "2"})
    publish({"a": "3", "b": "3"})
    assert tree(tmp_path / "www") == {"a": "3", "b": "3"}


@pytest.mark.parametrize("text", ["", "[]", '{"files": 3}', '{"files": {"a": 1}}', "[" * 5000])
def test_a_damaged_record_is_refused(publish, tmp_path, text):
    files.write(tmp_path / "www" / publishing.RECORD, text)
    with pytest.raises(CardkitError, match="is damaged"):
        publish({"a": "1"})


def test_the_first_format_of_the_record_is_still_read(publish, tmp_path):
    files.write(tmp_path / "www/a", "1")
    record = f'{{"format": 1, "files": {{"a": ["{sha256(b"1").hexdigest()}"]}}}}'
    files.write(tmp_path / "www" / publishing.RECORD, record)
    publish({"b": "2"})
    assert tree(tmp_path / "www") == {"b": "2"}


def test_links_lead_to_pages_or_become_text():
    text = """# What's *this*?
[a](../docs/a%20b.md#With-nbgrader) [b](2.ipynb) [c](../solutions/1.ipynb) [d](#What's-this?)
[e](https://example.org/x.md)"""
    page = reading_pages.page(
        "notebooks/1.ipynb", reading_pages.prose(text), {"docs/a b.md", "notebooks/2.ipynb"}
    )
    assert page.title == "What's this?"
    assert page.body.startswith('<h1 id="whats-this">')
    assert (
        '<a href="../docs/a%20b.html#with-nbgrader">a</a> <a href="2.html">b</a> c '
        '<a href="#whats-this">d</a>\n<a href="https://example.org/x.md">e</a>'
    ) in page.body


def test_aligned_working_has_rows_and_no_stray_source():
    shown = reading_pages.typeset(r"\begin{aligned} & a \\[4pt] & = b \end{aligned}")
    assert shown.count("<mtr>") == 2
    assert "[" not in shown and "&amp;" not in shown


@given(st.lists(st.sampled_from([*"{}^_&$<x2 ", r"\frac", r"\left(", r"\text{", "<b>"])))
@example([r"\text{a <b> c}"])
def test_any_mathematics_is_shown_and_stays_text(parts):
    shown = reading_pages.page("a.md", reading_pages.typeset("".join(parts)), set()).body
    assert shown.startswith(("<math", "<code")) and "<b>" not in shown


def test_printed_text_stays_text():
    cell = notebooks.new_cell("code", "print('<b>')", "a")
    cell["outputs"] = [{"output_type": "stream", "text": "\x1b[31m<b>"}]
    (shown,) = reading_pages.cells(notebooks.new_notebook([cell]))
    assert "<pre>&lt;b&gt;</pre>" in shown and "<b>" not in shown


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.setattr(building.live, "build_live", lambda *_: None)
    monkeypatch.setattr(building, "_font", lambda: b"")
    new_lesson("dice", tmp_path / "course")
    return tmp_path / "course"


def answer(course):
    copy = notebooks.read(path := course / "exercises/dice.ipynb")
    copy["cells"][-1]["source"] = "my_own_answer = 1"
    notebooks.write(path, copy)


def test_solutions_come_and_go_and_work_in_the_folder_stays_private(course, tmp_path):
    answer(course)
    files.write(course / "notebooks/saved/game.json", "my_own_answer")
    files.write(course / "notebooks/dice.ipynb", '{"cells": []}')
    before, www = tree(course), tmp_path / "www"
    building.build_site(course, www, solutions=True, title="<Dice>")
    assert "11/850" in (www / "solutions/dice.html").read_text(encoding="utf-8").replace(", ", "/")
    assert "<h1>&lt;Dice&gt;</h1>" in (www / "index.html").read_text(encoding="utf-8")
    building.build_site(course, www)
    assert list(www.glob("**/solutions/*")) == []
    assert not any(b"my_own_answer" in path.read_bytes() for path in www.rglob("*.*"))
    assert tree(course) == before


def test_work_that_was_assigned_without_feedback_is_published_without_checks(course, tmp_path):
    files.write(course / "notebooks/dice.ipynb", '{"cells": []}')
    assign(course / "solutions/dice.ipynb", [Student("ana")], tmp_path / "out", feedback=False)
    building.build_site(course, www := tmp_path / "www", solutions=True)
    with ZipFile(next(www.glob("*.whl"))) as wheel:
        assert not [name for name in wheel.namelist() if "course/solutions" in name]
        wheel.extractall(www / "wheel")
    assert not list(www.glob("**/solutions/*"))
    for place in "colab", "wheel/cardkit/course":
        cells = notebooks.read(www / place / "exercises/dice.ipynb")["cells"]
        questions = seal_in(cell["source"] for cell in cells)["questions"]
        assert {question["code"] for question in questions.values()} == {""}


def test_mistakes_are_explained_and_nothing_is_written(course, tmp_path):
    def refused(words, folder=course, to=tmp_path / "www", **options):
        with pytest.raises(CardkitError, match=words):
            building.build_site(folder, to, **options)
        assert not to.exists()

    refused("no lessons", tmp_path)
    refused("part of the course", to=course / "docs/site")
    refused("not a site's address", url="example.org/cards")
    broken = notebooks.new_notebook([notebooks.new_cell("code", "1 / 0", "a")])
    notebooks.write(course / "notebooks/dice.ipynb", broken)
    refused(r"notebooks/dice.ipynb, cell 1.*ZeroDivisionError")
    answer(course)
    (course / "solutions/dice.ipynb").unlink()
    refused("would show their answers")


def test_without_the_extra_the_command_says_how_to_get_it(installed, tmp_path):
    assert "[site]" in installed.run("cardkit", "site", cwd=tmp_path, status=1)


def test_a_packed_wheel_has_a_true_record_and_nothing_compiled(tmp_path):
    with ZipFile(wheels.pure_wheel("psygnal", tmp_path)) as wheel:
        *names, last = wheel.namelist()
        rows = list(reader(wheel.read(last).decode().splitlines()))
        assert [row[0] for row in rows] == [*names, last]
        for name, digest, _ in rows[:-1]:
            assert urlsafe_b64decode(f"{digest[7:]}=") == sha256(wheel.read(name)).digest()
    assert "psygnal/_signal.py" in names
    assert not any(name.endswith((".so", ".pyd")) for name in names)


def test_the_first_cell_for_colab_installs_the_sites_wheel(course, tmp_path, monkeypatch):
    monkeypatch.setattr(install_cell, "LESSONS_NEED", ["pip"])  # the real ones are slow to fetch
    wheel = wheels.cardkit_wheel(tmp_path / "www", course).name
    output_of(find_uv_bin(), "venv", "--seed", "--python", sys.executable, "env", cwd=tmp_path)
    python = next(tmp_path.glob("env/*/python.exe"), tmp_path / "env/bin/python")
    lesson = notebooks.read(course / "notebooks/dice.ipynb")

    def run(url, status):
        alone = colab.standing_alone(lesson, "notebooks/a.ipynb", url, published)
        then = "\nimport cardkit\nprint(cardkit.Card.parse('qc').name)"
        code = alone["cells"][0]["source"] + then
        return alone, output_of(python, "-I", "-c", code, cwd=tmp_path, status=status)

    published = {"exercises/dice.ipynb"}
    assert f"Upload {wheel}" in run("", 1)[1]
    with hosting(tmp_path / "www") as host:
        alone, said = run(f"{host.url}/", 0)
    assert "queen of clubs" in said
    assert f"]({host.url}/exercises/dice.html)" in alone["cells"][-1]["source"]
    assert "queen of clubs" in run("", 0)[1]  # now it has nothing to do
