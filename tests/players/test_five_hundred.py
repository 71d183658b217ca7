from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb
from random import Random

import pytest

import cardkit
from cardkit import IllegalMove, cards
from cardkit.card import JOKER, Hand
from cardkit.games.five_hundred import PACK, suit_of
from cardkit.players import hint, odds
from cardkit.players.five_hundred_odds import lie
from tests.benchmarks.five_hundred import contracts, lead_over_random
from tests.games.five_hundred.test_rules import contract, deal


def advice(state):
    return hint(state.view(state.turn), Random(0))


def test_it_beats_random_players():
    assert lead_over_random("five-hundred", 4, 50) > 5


def test_four_of_them_bid_and_make_most_contracts():
    made, thrown_in = contracts(60)
    assert 0.55 <= made <= 0.85
    assert thrown_in < 0.25


@pytest.mark.parametrize("bid", ["7S", "7NT", "misere", "open misere"])
def test_it_has_a_legal_move_and_a_reason_wherever_random_play_leads(bid):
    for seed in range(6):
        rng = Random(seed)
        state = cardkit.new_game("500", seed=seed, bowers=seed > 0).play("bid 7S")
        state = state.play("pass" if bid == "7S" else f"bid {bid}").play("pass").play("pass")
        while not state.is_over:
            move, reason = advice(state)
            assert state.why_not(move) is None
            assert reason.endswith(".") and "None" not in reason
            state = state.play(rng.choice(state.moves()))


def test_it_bids_a_strong_hand_and_passes_a_weak_one():
    assert advice(deal()).move.detail in ("8H", "9H", "10H")
    assert advice(deal(hands=["5S 7S 9S 6C 8C 4D 6D QD 5H 9H"])).move.verb == "pass"
    assert advice(deal("bid 7S", dealer=1)).move.detail == "misere"


def test_it_draws_trumps_and_does_not_overtake_its_partner():
    assert advice(contract("7H")).move.cards == cards("joker")
    assert advice(contract("7H", "AS, 10S, 9S, 8S, AC, 9C")).move.cards == cards("7C")
    assert advice(contract("7H", "AD, 4D", by=2)).move.cards == cards("5C")


def test_in_misere_it_ducks_as_high_as_it_can():
    state = contract("misere", "name none, 6C, 5C, 7C, 10D", by=3)
    assert advice(state).move.cards == cards("9D")


def chances(view):
    return {event: chance for event, chance, _ in odds(view)}


def test_odds_before_any_play_follow_the_hypergeometric_law():
    assert sorted(chances(deal().view(1)).values()) == [Fraction(3, 33), *[Fraction(10, 33)] * 3]
    found = chances(contract("7H").view(0))  # six trumps among the other thirty cards
    assert found["Seat 1 holds a trump (6 unseen)"] == 1 - Fraction(comb(24, 10), comb(30, 10))
    ways = sum(comb(10, a) * comb(10, b) * comb(10, 6 - a - b) for a in range(3) for b in range(3))
    assert found["Neither opponent holds more than 2 trumps"] == Fraction(ways, comb(30, 6))


def test_odds_use_what_the_joker_rules_give_away():
    assert chances(contract("7NT", "name clubs").view(1)) == {"The joker is in Seat 0's hand": 1}
    # Seat 1 did not follow, and in misère would have had to play the joker.
    found = chances(contract("misere", "name none, 4H, KS").view(3))
    assert found == {
        "The joker is in Seat 0's hand": Fraction(9, 22),
        "The joker is in Seat 2's hand": Fraction(10, 22),
        "The joker is in the kitty": Fraction(3, 22),
    }


def shares(pool, sizes):
    if not sizes:
        yield ()
        return
    for some in combinations(pool, sizes[0]):
        for rest in shares([card for card in pool if card not in some], sizes[1:]):
            yield (Hand(some), *rest)


def deals_that_fit(state, seat):
    """Every way to lay out the unseen cards under which the same play would have been legal."""
    played = [Hand(e.cards[0] for e in state.story if e[1:3] == ("play", s)) for s in range(4)]
    places = [*state.hands, state.kitty]
    hidden = [p for p in range(5) if p != seat and (p < 4 or seat != state.contractor)]
    pool = [card for place in hidden for card in places[place]]
    for shared in shares(pool, [len(places[place]) for place in hidden]):
        for place, some in zip(hidden, shared, strict=True):
            places[place] = some
        hands = [places[each] + played[each] for each in range(4)]
        other = cardkit.new_game("500", hands=hands, seed=0)
        try:
            for move in state.history:
                other = other.play(
                    move._replace(cards=places[4]) if move.verb == "discard" else move
                )
        except IllegalMove:
            continue
        yield list(places)


@pytest.mark.parametrize(("seat", "moves"), [(0, 37), (1, 41), (2, 40)])
def test_odds_agree_with_replaying_every_possible_deal(seat, moves):
    checked = 0
    for seed in range(150):
        rng = Random(seed)
        state = cardkit.new_game("500", seed=seed)
        for move in ("bid 6H", "pass", "pass", "pass"):
            state = state.play(move)
        while len(state.history) < moves:
            state = state.play(rng.choice(state.moves()))
        view = state.view(seat)
        seen = {*view.hand, *view.played, *view.discards}
        trumps = [c for c in PACK if suit_of(c, "hearts") == "hearts" and c not in seen]
        if JOKER in trumps and len(trumps) > 1 and checked < 2:
            checked += 1
            fits = list(deals_that_fit(state, seat))
            for wanted in (trumps, [JOKER]):
                splits = Counter(tuple(len({*wanted} & {*p}) for p in fit) for fit in fits)
                assert lie(view, wanted) == {k: Fraction(n, len(fits)) for k, n in splits.items()}
    assert checked
