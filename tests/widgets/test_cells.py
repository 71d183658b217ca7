"""What becomes of a cell's widgets when it is run again, and how much each asks a page to load."""

import json
from itertools import count
from types import SimpleNamespace

import pytest
from ipywidgets import Widget
from ipywidgets.widgets.widget import _instances as living

import cardkit
from cardkit.widgets import cells, explore, predict


@pytest.fixture
def run(monkeypatch):
    runs = count()
    monkeypatch.setattr(cells, "_cells", {})

    def run(cell, code):
        header = {"metadata": {"cellId": cell}, "header": {"msg_id": str(next(runs))}}
        monkeypatch.setattr(cells, "get_ipython", lambda: SimpleNamespace(parent_header=header))
        return code()

    return run


def size(widget):
    return len(json.dumps(widget.get_state()))


def test_a_replaced_widget_is_small_open_deaf_and_names_its_successor(run):
    def two():
        return cardkit.discover("only-red"), cardkit.play("karma")

    other, old, new = run("a", two), run("b", two), run("b", two)
    for before, after in zip(old, new, strict=True):
        assert before.comm and size(before) < 2_500 and "was replaced" in before.html
        assert before.successor == after.model_id
    assert not [each for each in (*other, *new) if each.successor or "replaced" in each.html]
    for lab in (old[0], new[0]):
        lab._handle_custom_msg({"do": "card", "with": "9H", "stamp": lab.viewer.stamp}, [])
    assert (len(old[0].plays), len(new[0].plays)) == (0, 1)


def test_a_widget_lives_while_any_cell_shows_it(run):
    lab = run("a", cardkit.discover)
    run("a", cardkit.discover)
    lab.play("9H")
    assert "was replaced" in lab.html
    run("b", lab._repr_mimebundle_)
    assert "1 play" in lab.html and not lab.successor
    run("c", lab._repr_mimebundle_)
    run("b", cardkit.discover)
    assert "1 play" in lab.html


def test_a_cell_that_is_given_the_same_widgets_again_keeps_them(run):
    def ask():
        shown = [predict("How many?"), predict("How many?").reveal(3)]
        return [each for each in shown if each._repr_mimebundle_()]

    assert run("a", ask) == (again := run("a", ask))
    assert [("How many?" in each.html, each.successor) for each in again] == [(True, "")] * 2


def test_a_replaced_explorer_keeps_only_its_box_and_its_words(run):
    def sliders():
        return explore(lambda n, m: n, n=[1, 2], m=[3])

    old = run("a", sliders)
    before = len(living)
    new = run("a", sliders)
    assert len(living) == before + 4  # each with its layout
    assert old.comm and ["was replaced" in child.html for child in old.children] == [True]
    assert all(slider.comm for slider in new.controls.values())


def test_the_art_is_sent_again_if_all_widgets_were_closed():
    Widget.close(cardkit.discover().assets)
    assert cardkit.discover().assets.comm
