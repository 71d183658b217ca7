"""cardkit as someone gets it from pip."""

import json
import re
import shutil
import socket
import subprocess
import time
import zipfile
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.parse import unquote
from urllib.request import ProxyHandler, build_opener

import pytest
from uv import find_uv_bin

from cardkit.teaching import notebooks
from tests.installed import ROOT, output_of

LESSON = "01-guess-my-rule.ipynb"
fetch = build_opener(ProxyHandler({})).open


@contextmanager
def cardkit_lab(installed, folder, *words):
    """Run the command until the block ends. Gives its address and its token."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [installed.scripts / "cardkit", "lab", "--no-browser", "--port", str(port), *words]
    with (folder / "log").open("wb") as log:
        server = subprocess.Popen(command, cwd=folder, env=installed.env, stdout=log, stderr=log)
    try:
        deadline, found, listening = time.monotonic() + 180, None, False
        while not (found and listening):  # Jupyter prints its address before it listens there
            time.sleep(0.1)
            said = (folder / "log").read_text(encoding="utf-8")
            assert server.poll() is None and time.monotonic() < deadline, said
            found = re.search(rf"(http://127.0.0.1:{port})/\S*token=(\w+)\s", said)
            with socket.socket() as probe:
                listening = probe.connect_ex(("127.0.0.1", port)) == 0
        yield found.groups()
    finally:
        server.terminate()
        server.wait(60)


@pytest.fixture(scope="module")
def visit(installed, tmp_path_factory):
    """The copy that `cardkit lab` makes in a folder with a student's file, and what it served."""
    home = tmp_path_factory.mktemp("student")
    (home / "my course/docs").mkdir(parents=True)
    (home / "my course/docs/students.md").write_text("mine", encoding="utf-8")
    with cardkit_lab(installed, home, "my course") as (url, token):
        with pytest.raises(HTTPError, match="403"):
            fetch(f"{url}/api/contents", timeout=60)
        with fetch(f"{url}/?token={token}", timeout=60) as answer:
            landed, page = answer.url, answer.read().decode()
        with fetch(f"{url}/api/contents?token={token}", timeout=60) as answer:
            served = {entry["name"] for entry in json.load(answer)["content"]}
    return home / "my course", landed, page, served


def test_the_wheel_is_pure_python_and_carries_the_course(installed):
    assert installed.wheel.name.endswith("-py3-none-any.whl")
    with zipfile.ZipFile(installed.wheel) as wheel:
        names = set(wheel.namelist())
    assert {name.split("/")[0] for name in names if "dist-info" not in name} == {"cardkit"}
    for part in "notebooks", "exercises", "solutions":
        assert f"cardkit/course/{part}/{LESSON}" in names


def test_lab_opens_on_the_start_notebook_and_asks_for_no_news(visit):
    _, landed, page, _ = visit
    assert "/lab/tree/notebooks/00-start-here.ipynb" in landed
    config = json.loads(re.search(r'(?s)id="jupyter-config-data"[^>]*>(.*?)</script>', page)[1])
    assert "@jupyterlab/apputils-extension:announcements" in config["disabledExtensions"]


def test_lab_copies_no_solutions_and_replaces_nothing(visit):
    course, _, _, served = visit
    assert served == {"notebooks", "exercises", "docs"}
    assert (course / "docs/students.md").read_text(encoding="utf-8") == "mine"


def test_links_in_the_notebooks_work_in_the_copy(visit):
    links = [
        (path, unquote(link))
        for path in visit[0].glob("*/*.ipynb")
        for cell in notebooks.read(path)["cells"]
        if cell["cell_type"] == "markdown"
        for link in re.findall(
            r"\]\((?!\w+:|#)([^)#\s]+)", notebooks.COMMENT.sub("", cell["source"])
        )
    ]
    assert links
    assert [(path.name, link) for path, link in links if not (path.parent / link).exists()] == []


def test_lesson_01_runs_from_the_copy(installed, visit):
    course = visit[0]
    where = installed.run("python", "-c", "import cardkit; print(cardkit.__file__)", cwd=course)
    assert where.startswith(str(installed.scripts.parent))
    both = f"notebooks/{LESSON}", f"exercises/{LESSON}"
    assert "0 problems" in installed.run("cardkit", "check", *both, cwd=course)
    assert re.search(r"01-guess-my-rule +0 of", installed.run("cardkit", "progress", cwd=course))


def test_it_installs_from_a_git_url_with_the_course(installed, tmp_path):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("This test needs git, and a clone of the repository.")
    # A repository made from the last commit's files, since CI's own may be shallow and detached.
    repository, target = tmp_path / "repository", tmp_path / "target"
    output_of("git", "archive", "--output", tmp_path / "head.zip", "HEAD", cwd=ROOT)
    shutil.unpack_archive(tmp_path / "head.zip", repository)
    nobody = ["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for words in ["init"], ["add", "--all"], [*nobody, "commit", "--message=Test"]:
        output_of("git", *words, cwd=repository)
    # Its dependencies are those of the wheel, which are installed already.
    how = ["--no-deps", "--python", installed.scripts.parent, "--target", target]
    url = f"cardkit @ git+{repository.as_uri()}"
    output_of(find_uv_bin(), "pip", "install", *how, url, cwd=tmp_path)
    code = (
        "import cardkit, cardkit.teaching; cardkit.teaching.copy_course('../course');"
        "print(cardkit.__file__, cardkit.discover('alternate-colors', starter='5S').play('9H'))"
    )
    said = installed.run("python", "-c", code, cwd=target)
    assert f"{target / 'cardkit' / '__init__.py'} True" in said
    assert (tmp_path / "course/notebooks" / LESSON).is_file()
