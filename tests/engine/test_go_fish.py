"""A game that an outsider might write has all that cardkit's own have."""

import pytest

import cardkit
from cardkit import cards, conformance
from cardkit.engine import Move
from tests.engine.go_fish import GoFish


@pytest.fixture
def state():
    cardkit.register(GoFish)
    hands = ["QH 2S 3S 4S 5S", "QS QD 2C 3C 4C", "6D 7D 8D 9D 10D"]
    return cardkit.new_game("go-fish", hands=hands, seed=1)


def test_it_conforms(state):
    conformance.run("go-fish")


@pytest.mark.parametrize("move", ["ask QH 1", "Ask Q♥ from seat 1", Move("ask", cards("QH"), "1")])
def test_a_move_names_a_card_and_a_player(state, move):
    assert state.play(move).hands[1] == cards("2C 3C 4C")


def test_a_card_that_everyone_saw_shows_in_a_hidden_hand(state):
    zones = state.play("ask QH 1").view(2).layout().zones
    (hand,) = (zone for zone in zones if (zone.name, zone.seat) == ("Hand", 0))
    assert hand.cards == [*cards("QS QH QD"), None, None, None, None]


def test_each_opponent_has_a_button_that_asks_them(state):
    asked = {b.seat: state.play(b.move.format("QH")) for b in state.view(0).layout().buttons}
    assert {seat: after.turn for seat, after in asked.items()} == {1: 0, 2: 1}
