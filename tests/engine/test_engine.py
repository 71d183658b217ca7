import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardkit
from cardkit import CardkitError, IllegalMove, cards
from cardkit.engine import Log, Move, Verdict
from cardkit.engine.layout import evidence_lines
from cardkit.engine.move import read_move
from cardkit.engine.registry import GAMES

VERBS = {"": "cards", "pick up": "nothing", "discard": "cards", "turn": "number"}
VERBS |= {"Ask": "cards and number", "what?": "words"}


def game(**more):
    return cardkit.new_game("eleusis", **{"seed": 1, "rule": "alternate-colors", **more})


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        (" Pick  Up ", "pick up"),
        ("pickup", "pick up"),
        ("pick-up.", "pick up"),
        ("DISCARD: 8♣, ten of hearts", "discard 8C 10H"),
        ("turn 02", "turn 2"),
        ("turn2", "turn 2"),
        ("play jh", "JH"),
        ("ask qh 2", "Ask QH 2"),
        ("ASK the queen of hearts from Seat 02", "Ask QH 2"),
        ("What? Hearts", "what? hearts"),
    ],
)
def test_moves_are_read_as_people_type_them(typed, clean):
    assert str(read_move(typed, VERBS)) == clean


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("discrad 8C", "Did you mean 'discard'"),
        ("discard", "Name a card"),
        ("pick up 8C", "Leave out"),
        ("turn one", "needs a number"),
        ("ask QH", "a card and then a number"),
        ("ask 2", "a card and then a number"),
        ("ask QX 2", "not a card"),
        ("11H", "Did you mean 'JH'"),
        ("", "not a move"),
    ],
)
def test_what_is_not_a_move_is_explained(typed, says):
    with pytest.raises(CardkitError, match=says):
        read_move(typed, VERBS)


@pytest.mark.parametrize("name", GAMES)
@given(
    words=st.lists(
        st.sampled_from(["bid", "pass", "joker", "7H", "2", "turn", "swap"]) | st.text(max_size=4),
        max_size=4,
    )
)
def test_any_text_plays_or_is_refused_with_a_reason(name, words):
    state, text = cardkit.new_game(name, seed=1), " ".join(words)
    try:
        state.play(text)
    except IllegalMove as refusal:
        assert state.why_not(text) == str(refusal) != ""
    else:
        assert state.why_not(text) is None


@pytest.mark.parametrize(
    "move", [None, 7, Move("fold"), Move(""), Move("pass", cards("2H")), "JH JH"]
)
def test_a_bots_bad_move_is_refused(move):
    with pytest.raises(IllegalMove):
        game(allow_pass=True, hands=["JH"]).play(move)


@pytest.mark.parametrize(
    ("asked", "says"),
    [
        ({"name": "elusis"}, "Did you mean 'eleusis'"),
        ({"allow_passing": True}, "Did you mean 'allow_pass'"),
        ({"player": 3}, "Did you mean 'players'"),
        ({"allow_pass": "maybe"}, "True or False"),
        ({"max_turns": 0}, "from 1 to"),
        ({"max_turns": 10**5000}, "from 1 to"),
        ({"deals": 2}, "new_match"),
        ({"players": 2}, "from 3 to 8"),
        ({"players": 3.5}, "from 3 to 8"),
        ({"dealer": 4}, "from 0 to 3"),
        ({"seed": 1.5}, "whole number or some text"),
        ({"rule": "parity-and-colr"}, "parity-and-color"),
        ({"hands": ["JH", "JH"]}, "J♥ is given 2 times"),
        ({"hands": ["JH"], "starter": "JH"}, "J♥ is given 2 times"),
        ({"hands": ["JH"], "deck": "JH"}, "J♥ is given 2 times"),
        ({"hands": ["joker"]}, "not in this game's pack"),
        ({"hands": "JH"}, "hands is a list"),
        ({"hands": ["", "", "", "JH"]}, "dealer holds no cards"),
        ({"hands": [""] * 5, "players": 4}, "5 hands for 4 players"),
        ({"hands": [cardkit.card.PACK[:18]]}, "room for 17 cards"),
    ],
)
def test_a_bad_set_up_is_explained(asked, says):
    with pytest.raises(CardkitError, match=says):
        cardkit.new_game(**{"name": "eleusis"} | asked)


def test_a_stacked_deck_is_dealt_in_order():
    state = game(deck="2C 3C 4C 5C 6C", hands=["", "AS"])
    assert state.line == cards("2C")
    assert [state.hands[0][:2], state.hands[1][:2]] == [cards("3C 6C"), cards("4C AS")]


def test_without_a_seed_one_is_drawn_and_kept():
    state = game(seed=None)
    assert game(seed=state.seed) == state != game(seed=None)


def test_states_are_values():
    state = game(hands=["JH"])
    assert len({state.play("JH"), state.play("j♥"), state}) == 2
    assert pickle.loads(pickle.dumps(state)) == state
    with pytest.raises(AttributeError):
        state.turn = 1


def test_a_state_shows_as_a_picture_without_its_rule():
    state = game(rule="card.rank != 7")
    assert "<img alt=" in state._repr_html_()
    assert state.rule.describe() not in state._repr_html_() + repr(state)


@given(st.lists(st.integers(), min_size=60, max_size=100), st.slices(100))
def test_a_log_acts_as_a_tuple(items, part):
    log = Log()
    for item in items:
        log = log.plus(item)
    assert log == Log(items) == tuple(items)
    assert (len(log), list(log[part])) == (len(items), items[part])
    assert [log[i] for i in range(-len(items), len(items))] == items + items
    for outside in (len(items), -len(items) - 1):
        with pytest.raises(IndexError):
            log[outside]


def test_evidence_is_laid_out_under_the_card_that_it_failed_to_follow():
    a, b, c, d = (cards(text) for text in ("AS", "2H", "3H", "4C"))
    plays = [Verdict(a, d, False), Verdict(a, b, True), Verdict(a + b, c + d, False)]
    assert evidence_lines(plays, a) == [[(a[0], [d]), (b[0], [c + d])], [(a[0], [])]]
