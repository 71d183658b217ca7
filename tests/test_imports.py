"""The package's layers, as docs/architecture.md draws them."""

import subprocess
import sys

import pytest

from tests.import_graph import FILES, ROOT, circles, imports

LAYERS = [
    {"errors", "markup"},
    {"inputs"},
    {"chance", "drawing", "files"},
    {"card"},
    {"engine", "induction", "probability"},
    {"games"},
    {"players"},
    {"screens", "teaching"},
    {"room"},
    {"widgets"},
    {"conformance", "site"},
    {"cli"},
    {"__init__"},
]
LEVEL = {part: level for level, parts in enumerate(LAYERS) for part in parts}
GRAPH = {module: imports(module) for module in FILES}


def part_of(module):
    return module.split(".")[1] if "." in module else "__init__"


def uses(part):
    return {name for module in FILES if part_of(module) == part for name in GRAPH[module]}


def parts_used(part):
    return {part_of(name) for name in uses(part) & FILES.keys()} - {part}


def test_every_part_has_a_layer():
    assert set(map(part_of, FILES)) == set(LEVEL)


@pytest.mark.parametrize("part", sorted(LEVEL))
def test_imports_point_one_way(part):
    assert {used for used in parts_used(part) if LEVEL[used] >= LEVEL[part]} == set()


def test_a_circle_is_found():
    graph = {"a": {"b"}, "b": {"c", "json"}, "c": {"a", "d"}, "d": set(), "e": {"a"}}
    assert circles(graph) == [["a", "b", "c"]]


def test_the_only_circle_of_files_is_the_one_that_rule_advice_needs():
    circle = ["analysis.difficulty", "learner", "rule"]
    assert circles(GRAPH) == [[f"cardkit.induction.{name}" for name in circle]]


def test_teaching_knows_no_game():
    assert parts_used("teaching") & {"games", "players"} == set()


@pytest.mark.parametrize("part", sorted(LEVEL.keys() - {"widgets"}))
def test_only_widgets_imports_widgets(part):
    assert {name.split(".")[0] for name in uses(part)} & {"ipywidgets", "anywidget"} == set()


@pytest.mark.parametrize("part", ["screens", "room"])
def test_screens_import_nothing_of_jupyter(part):
    assert {name.split(".")[0] for name in uses(part)} & {"IPython", "traitlets"} == set()


def test_playing_needs_only_the_standard_library():
    program = """
import random, cardkit
for name in ("eleusis", "eleusis-express", "five-hundred", "karma", "knock-rummy", "gingerbread"):
    state, rng = cardkit.new_game(name, seed=1), random.Random(1)
    while not state.is_over:
        bot = cardkit.bot(name, "random" if name.startswith("eleusis") else "sensible")
        state = state.play(bot(state.view(state.turn), rng))
    state._repr_html_()
"""
    # With -S, no installed package can be imported.
    done = subprocess.run([sys.executable, "-S", "-c", program], cwd=ROOT)
    assert done.returncode == 0
