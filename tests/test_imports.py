"""The package's layers, as docs/architecture.md draws them."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import cardkit

PACKAGE = Path(cardkit.__file__).parent
LAYERS = [
    {"errors", "markup"},
    {"inputs"},
    {"chance", "drawing", "files"},
    {"card"},
    {"engine", "induction", "probability"},
    {"games"},
    {"players"},
    {"screens", "teaching"},
    {"widgets"},
    {"conformance", "site"},
    {"cli"},
    {"__init__", "__main__"},
]
LEVEL = {part: level for level, parts in enumerate(LAYERS) for part in parts}


def imported(node):
    """The modules that this code imports when it runs, wherever in it they are imported."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        assert node.level == 0, "Write imports in full."
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imported(child)


def uses(part):
    paths = [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/**/*.py")]
    return {name for path in paths for name in imported(ast.parse(path.read_bytes()))}


def parts_used(part):
    ours = (name.split(".") for name in uses(part) if name.split(".")[0] == "cardkit")
    return {name[1] if name[1:] and name[1] in LEVEL else "__init__" for name in ours} - {part}


def test_every_part_has_a_layer():
    assert {
        path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in PACKAGE.rglob("*.py")
    } <= set(LEVEL)


@pytest.mark.parametrize("part", sorted(LEVEL))
def test_imports_point_one_way(part):
    assert {used for used in parts_used(part) if LEVEL[used] >= LEVEL[part]} == set()


def test_teaching_knows_no_game():
    assert parts_used("teaching") & {"games", "players"} == set()


@pytest.mark.parametrize("part", sorted(LEVEL.keys() - {"widgets"}))
def test_only_widgets_has_widgets_and_scripts(part):
    assert {name.split(".")[0] for name in uses(part)} & {"ipywidgets", "anywidget"} == set()
    assert part == "screens" or list(PACKAGE.glob(f"{part}/**/*.js")) == []


def test_playing_needs_only_the_standard_library():
    program = """
import random, cardkit
for name in ("eleusis", "five-hundred", "karma", "knock-rummy", "gingerbread"):
    state, rng = cardkit.new_game(name, seed=1), random.Random(1)
    while not state.is_over:
        bot = cardkit.bot(name, "random" if name == "eleusis" else "sensible")
        state = state.play(bot(state.view(state.turn), rng))
    state._repr_html_()
"""
    # With -S, no installed package can be imported.
    done = subprocess.run([sys.executable, "-S", "-c", program], cwd=PACKAGE.parent)
    assert done.returncode == 0
