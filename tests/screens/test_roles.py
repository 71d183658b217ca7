"""Many viewers of one shared state: each sees and does only what its role allows."""

import errno
import os
import pickle
import re
import subprocess
import sys
from html import unescape
from pathlib import Path

import pytest

import cardkit
from cardkit import cards
from cardkit.engine import Layout, Zone
from cardkit.induction import Investigation, Rule
from cardkit.screens.lab import referee_viewer, reverse_viewer, solo_page
from cardkit.screens.lab.referee_viewer import RefereeViewer
from cardkit.screens.lab.reverse_viewer import ReverseViewer
from cardkit.screens.lab.shared_referee import SharedReferee
from cardkit.screens.lab.shared_reverse import SharedReverse
from cardkit.screens.lab.shared_solo import SharedSolo
from cardkit.screens.lab.solo_viewer import SoloViewer
from cardkit.screens.predictions.answer_scale import Scale
from cardkit.screens.predictions.prediction_viewers import Outcome, QuestionViewer, ResultViewer
from cardkit.screens.predictions.shared_questions import Predictions
from cardkit.screens.saving_and_resuming import Resumable
from cardkit.screens.table import seen_by_all, table_page
from cardkit.screens.table.shared_table import SharedTable
from cardkit.screens.table.table_viewer import TableViewer
from cardkit.screens.viewer import NOT_ALLOWED, Role

ROOT = Path(__file__).parents[2]
SECRET = Rule.parse("card.rank not in (3, 4, 12)")


def run(*words):
    subprocess.run([sys.executable, *words], check=True, env=os.environ | {"PYTHONPATH": str(ROOT)})


@pytest.mark.parametrize(
    "game",
    [
        "eleusis 3",
        "five-hundred 4",
        "karma 2",
        "knock-rummy 2",
        "gingerbread 2",
        "gingerbread 4",
    ],
)
def test_two_players_and_an_onlooker_through_a_whole_hand_with_no_jupyter(game):
    run("-m", "tests.screens.three_screens", *game.split())


def test_no_screen_imports_jupyter():
    run(
        "-c",
        "import importlib, pkgutil, sys, cardkit.screens as s\n"
        "for m in pkgutil.walk_packages(s.__path__, 'cardkit.screens.'):\n"
        "    importlib.import_module(m.name)\n"
        "assert 'cardkit.screens.predictions.prediction_viewers' in sys.modules\n"
        "assert not {'IPython', 'ipywidgets', 'anywidget', 'traitlets'} & set(sys.modules)",
    )


def table(rule=SECRET):
    game = cardkit.new_game("eleusis", 4, rule=rule, starter="5S", hands=["9H 2D", "2C"], seed=1)
    return SharedTable(game, ["person", "person", "random"])


def solo():
    record = Investigation(SECRET, starter="5S", candidates=["card.red", "card.odd"])
    return SharedSolo(record, coach=True)


def question():
    return Predictions().ask("How many?", Scale.of("number", ()))


def result_viewer(asked, role):
    return ResultViewer(asked, Outcome.of(asked.scale, 4071, "Result", "", None), role)


def referee():
    return SharedReferee(SECRET, 2, starter="5S")


# For each screen: its shared state, its viewer, a player's move, and what only the owner may do.
SCREENS = {
    "table": (table, TableViewer, ("move", "9H"), "undo all_hands deal options finish resume"),
    "lab": (solo, SoloViewer, ("card", "9H"), "give_up again open sign resume reopen"),
    "reverse": (lambda: SharedReverse(None), ReverseViewer, ("answer", "right"), "undo again"),
    "referee": (referee, RefereeViewer, ("card", "9H"), "show spoken undo team teams new_line"),
    "question": (question, QuestionViewer, ("commit",), "again skip count mode new_class"),
    "result": (question, result_viewer, ("commit",), "again skip count mode new_class"),
}


class Screens:
    def __init__(self, name):
        make, viewer, self.move, owners = SCREENS[name]
        self.shared, self.owners = make(), owners.split()
        self.all = self.owner, self.player, self.onlooker = [viewer(self.shared, r) for r in Role]

    def play(self, viewer):
        viewer.act(*self.move, guess="3")


@pytest.fixture(params=SCREENS)
def screens(request):
    return Screens(request.param)


def pages(viewer):
    found = [viewer.html]
    for tab in (*viewer.tabs(), "Hand in", "Options", "Teams"):
        viewer.act("drawer", tab)
        found.append(viewer.html)
    return unescape("".join(found))


def test_a_move_is_sent_once_to_every_viewer_that_has_not_left(screens):
    sent = []
    for viewer in screens.all:
        viewer.send = lambda html, role=viewer.role: sent.append((role, html))
    before = screens.onlooker.html
    screens.owner.leave()
    screens.play(screens.player)
    assert len(sent) == 2 and screens.onlooker.html != before
    assert dict(sent) == {Role.PLAYER: screens.player.html, Role.ONLOOKER: screens.onlooker.html}


def test_an_action_outside_the_role_is_refused_and_changes_nothing(screens):
    screens.play(screens.onlooker)
    assert screens.onlooker.notice == NOT_ALLOWED
    screens.play(screens.player)
    before = screens.owner.draw(), screens.shared.stamp
    for viewer in (screens.player, screens.onlooker):
        for do in screens.owners:
            assert do in screens.owner.actions()
            viewer.act(do, "1")
            assert (viewer.notice, viewer.error) == (NOT_ALLOWED, None)
    assert (screens.owner.draw(), screens.shared.stamp) == before


def test_a_page_offers_only_what_its_role_allows(screens):
    for _ in range(2):
        for viewer in screens.all:
            assert set(re.findall(r'data-do="(\w+)"', pages(viewer))) <= set(viewer.actions())
        screens.play(screens.player)


def test_only_the_owner_is_sent_a_code_or_a_saved_game(screens, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    screens.play(screens.player)
    assert ("download=" in screens.owner.html) == isinstance(screens.shared, Resumable)
    secrets = ("download=", cardkit.induction.Puzzle(SECRET).code, SECRET.text, SECRET.describe())
    for viewer in (screens.player, screens.onlooker):
        sent = pages(viewer)
        assert not [secret for secret in secrets if secret in sent]


def facts(thing):
    """Its fields, and those of a lab's record, deep enough to notice a list that has grown."""
    fields = vars(thing) | vars(getattr(thing, "record", thing))
    return {name: repr(value) for name, value in fields.items()}


def test_drawing_twice_changes_nothing(screens):
    screens.play(screens.player)
    for viewer in screens.all:
        for tab in ("", *viewer.tabs()):
            viewer.tab, viewer.notice = tab, "Seat 0 is refused."
            before = facts(screens.shared), facts(viewer)
            assert (viewer.draw(), viewer.still()) == (viewer.draw(), viewer.still())
            assert (facts(screens.shared), facts(viewer)) == before


def test_the_coach_is_noted_when_it_is_turned_on_and_not_when_it_is_drawn():
    lab = SharedSolo(Investigation(SECRET, candidates=["card.red"]))
    lab.coaching = True
    viewer = SoloViewer(lab)
    assert "Uncertainty" in viewer.html and not lab.record.coached
    lab.set_coach(True)
    assert lab.record.coached


@pytest.mark.parametrize(
    "message",
    [
        {},
        {"do": ["card"]},
        {"do": "move", "with": None},
        {"do": "menus", "form": 7},
        {"do": "card", "with": "99 99"},
    ],
)
def test_an_odd_message_is_answered_and_changes_nothing(screens, message):
    before = screens.owner.draw()
    screens.player.receive(message | {"stamp": screens.player.stamp})
    assert screens.player.notice and screens.owner.draw() == before


def test_selection_and_tabs_belong_to_one_viewer():
    screens = Screens("table")
    before = screens.onlooker.draw(), screens.owner.draw()
    for action in (("several",), ("card", "0 0"), ("drawer", "Story"), ("four_colors",)):
        screens.player.act(*action)
    assert "Selected, in order" in screens.player.html and "Story panel" in screens.player.html
    assert (screens.onlooker.draw(), screens.owner.draw()) == before


def test_the_owner_looks_back_alone():
    screens = Screens("table")
    screens.play(screens.player)
    screens.owner.act("step", -1)
    other = TableViewer(screens.shared, Role.PLAYER, 1)
    assert "Looking back" in screens.owner.html and "Your turn" in other.html


def test_a_player_whose_seat_goes_to_a_bot_only_looks_on():
    screens = Screens("table")
    screens.player.act("drawer", "Odds")
    screens.owner.act("options", players="3", **{"seat 0": "random", "seat 1": "person"})
    assert screens.player.draw() == screens.onlooker.draw()
    screens.player.act("move", screens.shared.game.moves()[0])
    assert not screens.shared.game.history


def test_a_player_is_not_shown_a_secret_function_that_fails():
    def low_after_red(line, card):
        return len(line) == 1 or line[-3].red

    viewer = TableViewer(table(low_after_red), Role.PLAYER)
    viewer.act("move", "9H 2D")
    assert "IndexError" in viewer.html
    assert "low_after_red" not in viewer.html and "line[-3]" not in viewer.html


def test_a_team_plays_only_in_its_turn():
    game = referee()
    owls, foxes = (RefereeViewer(game, Role.PLAYER, team) for team in (0, 1))
    foxes.act("card", "9H")
    foxes.act("guess", typed=SECRET.text)
    assert "not your team" in foxes.notice and not game.now.plays and game.rule is None
    owls.act("card", "9H")
    foxes.act("card", "2C")
    assert game.scores == {"Team 1": 1, "Team 2": 1}


def test_two_notebooks_share_no_predictions():
    one, other = QuestionViewer(question()), QuestionViewer(question())
    one.act("mode", "class")
    one.act("count", guesses="1 2")
    assert one.shared.hands and not other.shared.settled and "Show of hands" in other.draw()[0]


def test_an_onlooker_is_not_shown_what_only_one_of_two_seats_knows():
    ace, king, two = cards("AS KS 2H")
    middle = Zone("Pile", [two], note="top")
    blind = Layout(
        "Turn 1.",
        [middle, Zone("Hand", [None], 0), Zone("Hand", [king], 1, note="K")],
        notes=["1 card", "1 card, a king"],
    )
    other = Layout(
        "Turn 1. Bid!",
        [middle, Zone("Hand", [ace], 0), Zone("Hand", [None], 1)],
        notes=["1 card, an ace", "1 card"],
    )
    zones = [middle, Zone("Hand", [None], 0), Zone("Hand", [None], 1)]
    assert seen_by_all.layout([blind, other]) == Layout("Turn 1.", zones, notes=["1 card"] * 2)


def test_an_onlooker_hears_the_same_of_a_game_that_was_pickled():
    game = table().game.play("9H")
    before, after = (
        TableViewer(SharedTable(each), Role.ONLOOKER)
        for each in (game, pickle.loads(pickle.dumps(game)))
    )
    assert "laid 9♥" in before.html and before.html == after.html


@pytest.mark.parametrize(
    ("screen", "module", "name"),
    [
        ("table", table_page, "page"),
        ("lab", solo_page, "draw"),
        ("referee", referee_viewer, "_felt"),
    ],
)
def test_drawing_is_given_no_state_and_no_secret(monkeypatch, screen, module, name):
    given = []
    monkeypatch.setattr(module, name, lambda *parts: given.append(parts) or ("", ""))
    Screens(screen)
    assert len(given) >= 2  # the owner of a table for two people is shown the cover
    for parts in given:
        kept = pickle.dumps(parts)  # all that can be reached from them
        assert not re.search(rb"Setup|Investigation|Puzzle|Shared|Rule.parse", kept)
    assert b"Rule.parse" in pickle.dumps(SECRET)


def test_the_reverse_games_drawing_is_not_given_the_written_rule(monkeypatch):
    given = []
    monkeypatch.setattr(reverse_viewer, "_felt", lambda *parts: given.extend(parts) or ("", ""))
    game = SharedReverse(SECRET)
    ReverseViewer(game)
    assert given[:4] == [game.now, game.card, None, True] and len(given) == 5
