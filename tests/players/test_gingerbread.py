from fractions import Fraction
from random import Random

import pytest

import cardkit
from cardkit import CardkitError
from cardkit.card import JOKER
from cardkit.games.gingerbread import PACK
from cardkit.players import hint, odds
from cardkit.players.gingerbread import bluffer, joker_given_shout
from tests.benchmarks.five_hundred import lead_over_random
from tests.games.five_hundred.test_rules import play
from tests.games.gingerbread.test_rules import deal, keeps


def test_it_beats_random_players():
    assert lead_over_random("gingerbread", 4, 80) > 5


def test_it_trades_up_and_never_down():
    state = deal("6H AS 8C 6D KS 7C 2S 3S", keeps(6) + "draw")
    assert str(hint(state.view(0), Random(0)).move) == "trade 1"
    assert str(hint(play(state, "keep, draw").view(1), Random(0)).move) == "keep"


def test_it_sometimes_trusts_a_shout_but_not_once_it_has_seen_bluffs():
    def answers(state):
        return {str(hint(state.view(state.turn), Random(seed)).move) for seed in range(60)}

    assert answers(deal("KH", "draw, shout")) == {"grab", "look"}
    assert answers(deal("KH QH", "draw, shout, look, look, draw, shout")) == {"look"}


def test_a_bluffers_shouts_are_true_as_often_as_bayes_says():
    bot, rng, shouts = bluffer("10%"), Random(1), []
    views = {card: deal([card], "draw", players=2).view(0) for card in PACK}
    for _ in range(200):
        shouts += [card is JOKER for card in PACK if bot(views[card], rng).verb == "shout"]
    assert sum(shouts) == 200
    assert 200 / len(shouts) == pytest.approx(joker_given_shout(53, Fraction(1, 10)), abs=0.015)


def test_a_bluffer_can_be_told_how_to_answer_and_checks_its_rates():
    view = deal("KH", "draw, shout").view(1)
    assert [bluffer(0, grab)(view, Random(1)).verb for grab in (0, 1)] == ["look", "grab"]
    with pytest.raises(CardkitError, match="not a probability"):
        bluffer(10)


@pytest.mark.parametrize(("seat", "drawn"), [(0, False), (2, False), (0, True), (1, True)])
def test_odds_agree_with_trying_the_joker_in_every_place(seat, drawn):
    finders, next_up = [], []
    for place in range(42, 53):
        state = deal([*PACK[:place], JOKER], keeps(42) + "draw" * drawn)
        if state.view(seat).drawn is JOKER:
            assert [each.chance for each in odds(state.view(seat))] == [0]
            continue
        found = {event: chance for event, chance, _ in odds(state.view(seat))}
        next_up.append(state.middle[0] is JOKER)
        finders.append(cardkit.play_out(state, "honest").drawer)
    assert found["The next card is the joker"] == Fraction(sum(next_up), len(next_up))
    assert found["You will be the one to find it"] == Fraction(finders.count(seat), len(finders))


def test_odds_after_a_shout_do_not_depend_on_the_card():
    true, false = (odds(deal(card, "draw, shout").view(1)) for card in ("joker", "KH"))
    assert true == false
    assert [each.chance for each in true][::3] == [Fraction(1, 53), Fraction(1, 27)]
