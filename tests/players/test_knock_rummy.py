from fractions import Fraction
from random import Random

import pytest

import cardkit
from cardkit import CardkitError
from cardkit.card import PACK
from cardkit.players import hint, odds
from cardkit.players.knock_rummy import knocking_at
from tests.benchmarks.karma_and_rummy_bots import lead_over_random
from tests.games.knock_rummy.test_melds import slow_deadwood
from tests.games.knock_rummy.test_rules import deal


@pytest.mark.parametrize("players", [2, 4])
def test_the_sensible_bot_beats_random_ones(players):
    assert lead_over_random("knock-rummy", players, hands=400)[1] > 5


@pytest.mark.parametrize(
    ("upcard", "move", "words"),
    [
        ("9D", "take", "9♦ goes in a meld, and cuts your deadwood from 57 to 29."),
        ("AC", "take", "A♣ is low"),
        ("8C", "draw", "would do little"),
    ],
)
def test_taking_a_discard(upcard, move, words):
    advice = hint(deal("9S 9H KD QC JS 5H 4D", "", "", upcard=upcard).view(0), Random(1))
    assert str(advice.move) == move
    assert words in advice.reason


def test_a_pair_is_kept_and_a_lone_court_card_goes():
    view = deal("KS KH JD 9C 7S 5H 3D", "", "", upcard="AH", stock="2C 3C").play("draw").view(0)
    assert str(hint(view, Random(1)).move) == "discard JD"


def test_a_bot_knocks_at_its_limit_and_not_above():
    view = deal("KS KH KD 2S 3S 4S 5H", "", "", stock="9C 3C").play("draw").view(0)
    assert str(knocking_at(5)(view, Random(1))) == "knock 9C"
    assert str(knocking_at(4)(view, Random(1))) == "discard 9C"
    with pytest.raises(CardkitError):
        knocking_at("soon")


def test_the_odds_worked_by_hand():
    # Of 44 unseen, the 5♥ gives way to any of 13 lower cards, or to the K♣ or the 5♠, which meld.
    view = deal("KS KH KD 2S 3S 4S 5H", "", "", upcard="9C").view(0)
    assert [found.chance for found in odds(view)] == [Fraction(15, 44), Fraction(3, 44)]


@pytest.mark.parametrize("players", [2, 5])
def test_the_odds_agree_with_a_slow_search_of_each_card_never_seen(players):
    state, bot, seen = cardkit.new_game("knock-rummy", players, seed=3), knocking_at(0), set()
    for _ in range(4 * players):
        state = state.play(bot(state.view(state.turn), Random(1)))
        seen.update(*(place.cards for place in state.places() if 0 in place.seen_by))
    hand, unseen = state.hands[0], set(PACK) - seen
    better = sum(
        any(slow_deadwood([*hand.without([old]), new]) < slow_deadwood(hand) for old in hand)
        for new in unseen
    )
    assert odds(state.view(0))[0].chance == Fraction(better, len(unseen))
