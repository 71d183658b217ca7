"""The manual against the code. Its examples are run as doctests."""

import re
from collections import defaultdict
from importlib import import_module
from pathlib import Path

import pytest

from cardkit.teaching import copy_course

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def text(path):
    return path.read_text(encoding="utf-8")


def reference():
    listed = defaultdict(set)
    rows = re.findall(r"^\| `(cardkit[\w.]*)` \|(.*?)\|", text(ROOT / "docs/reference.md"), re.M)
    for module, names in rows:
        listed[module].update(re.findall(r"`(\w+)`", names))
    return listed


@pytest.mark.parametrize(("module", "names"), reference().items())
def test_the_reference_lists_what_each_package_exports(module, names):
    found = {}
    exec(f"from {module} import {', '.join(names)}", found)
    assert names <= found.keys()
    if hasattr(package := import_module(module), "__path__"):
        assert set(package.__all__) <= names


def test_the_course_and_the_manual_import_only_public_names():
    listed = reference()
    for path in (*PAGES, *ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("solutions/*.ipynb")):
        for module, names in re.findall(r"from (cardkit[\w.]*) import (\w+(?:, \w+)*)", text(path)):
            hidden = {n for n in names.split(", ") if f"{module}.{n}" not in listed} - listed[
                module
            ]
            assert not hidden, f"{path.name} imports {hidden} from {module}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", re.sub(r"(?s)```.*?```", "", text(page)))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_leads_to_every_page():
    pages = [*ROOT.glob("docs/*.md"), *ROOT.glob("docs/*.ipynb"), *ROOT.glob("docs/games/*.md")]
    names = [page.relative_to(ROOT).as_posix() for page in pages]
    assert [name for name in names if f"({name})" not in text(ROOT / "README.md")] == []


@pytest.mark.parametrize("page", [p for p in PAGES if "```python" in text(p)], ids=lambda p: p.name)
def test_cells_shown_in_a_page_run_in_order(page, tmp_path, monkeypatch):
    copy_course(tmp_path)
    monkeypatch.chdir(tmp_path / "notebooks")
    cells, notebook = re.findall(r"(?s)```python\n(.*?)```", text(page)), {}
    assert cells
    for cell in cells:
        exec(cell, notebook)
