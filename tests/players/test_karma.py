from collections import Counter
from fractions import Fraction
from random import Random

import pytest

import cardkit
from cardkit import cards
from cardkit.card import Hand
from cardkit.engine import replaced
from cardkit.players import hint, odds
from tests.benchmarks.karma_and_rummy_bots import karma_lengths, lead_over_random
from tests.games.karma.test_rules import deal, late


def positions(state, kind="sensible"):
    bot, rng = cardkit.bot("karma", kind), Random(1)
    while not state.is_over:
        yield state
        state = state.play(bot(state.view(state.turn), rng))


def test_the_sensible_bot_beats_a_random_one():
    assert lead_over_random("karma", 2, hands=30, max_turns=300)[1] > 5


@pytest.mark.parametrize("players", range(2, 7))
def test_sensible_bots_finish_by_the_sheets_rules(players):
    assert max(karma_lengths(players, hands=6)) < 1000


@pytest.mark.parametrize(("burn", "best"), [(False, "2H KS AH"), (True, "2H 10H AH")])
def test_the_best_three_cards_go_face_up(burn, best):
    state = deal("2H AH 10H 3S KS 4S", "", burn=burn)
    *_, ready = (s for s in positions(state) if s.phase == "swap")
    assert ready.face_up[0] == cards(best)
    assert str(cardkit.bot("karma", "no-swap")(state.view(0), Random(1))) == "ready"


@pytest.mark.parametrize(
    ("seats", "last", "move", "words"),
    [
        (["2S 5H 8S 8D KS", "3C 4C"], "7S", "8S 8D", "lowest rank"),
        (["2S 2D 5H", "3C 4C"], "7S", "2S", "one is enough"),
        (["2S 2D", "3C 4C"], "7S", "2S 2D", "Shed"),
        (["4S 9S KS", "/ 8C 3C"], "", "9S", "Seat 1 is nearly out"),
        (["4S 9S KS", "/ 8C 2C"], "", "4S", "lowest rank"),
    ],
)
def test_hints(seats, last, move, words):
    advice = hint(late(*seats, last=last).view(0), Random(1))
    assert str(advice.move) == move
    assert words in advice.reason


def test_bots_that_always_lay_their_lowest_rank_can_go_round_for_ever():
    def repeats(seed):
        seen = set()
        for state in positions(cardkit.new_game("karma", 3, seed=seed), "lowest"):
            if state.position in seen:
                return cardkit.play_out(state, "lowest").turns
            seen.add(state.position)

    assert next(filter(None, map(repeats, range(30)))) == 1000


def test_the_odds_of_a_blind_card_worked_by_hand():
    # Of the 49 cards unseen, the three other kings, three aces and four twos play.
    (found,) = odds(late("// 3C", "/ AS", last="KS", under="5D").view(0))
    assert found.chance == Fraction(10, 49)


@pytest.mark.parametrize(("players", "burn"), [(2, False), (4, True), (6, False)])
def test_the_odds_agree_with_turning_each_card_that_has_never_been_in_sight(players, burn):
    start, checked = deal(players=players, burn=burn, match_count=False), 0
    seen = [Counter() for _ in range(players)]
    for state in positions(start):
        for seat in range(players):
            places = (place for place in state.places() if seat in place.seen_by)
            turned = [c for e in state.story[-3:] if e.kind == "show" for c in e.cards]
            seen[seat] |= Counter(c for place in places for c in place.cards) | Counter(turned)
        if state.moves()[0].verb == "turn":
            seat, unseen = state.turn, Counter(state.pack(players)) - seen[state.turn]
            rows = (replaced(state.face_down, seat, Hand([card])) for card in unseen.elements())
            stood = [not state.but(face_down=row).play("turn 1").hands[seat] for row in rows]
            assert odds(state.view(seat))[0].chance == Fraction(sum(stood), len(stood))
            checked += 1
    assert checked >= 3
