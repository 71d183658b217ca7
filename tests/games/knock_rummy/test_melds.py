import csv
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardkit import CardkitError, cards
from cardkit.card import PACK
from cardkit.games.knock_rummy import after_discarding, best_melds, deadwood


def is_meld(group):
    ranks = sorted(card.rank for card in group)
    in_sequence = ranks == list(range(ranks[0], ranks[0] + len(ranks)))
    one_suit = len({card.suit for card in group}) == 1
    return len(group) >= 3 and (len(set(ranks)) == 1 or (one_suit and in_sequence))


def slow_deadwood(hand):
    """The first card is either deadwood or in a meld with some of the others."""
    if not hand:
        return 0
    first, *rest = hand
    totals = [min(first.rank, 10) + slow_deadwood(rest)]
    kin = [card for card in rest if card.rank == first.rank or card.suit == first.suit]
    for others in (group for n in range(2, len(kin) + 1) for group in combinations(kin, n)):
        if is_meld([first, *others]):
            totals.append(slow_deadwood([card for card in rest if card not in others]))
    return min(totals)


@pytest.mark.parametrize(
    ("hand", "least"),
    [
        ("", 0),
        ("KC KD AD", 21),
        ("5H 6H 7H 7S 7C", 11),  # the seven does more in the set
        ("7H 8H 9H 7S 7C", 14),  # and here in the run
        ("7H 8H 9H 7S 7C 7D", 0),  # three of the four make the set
        ("3H 4H 5H 6H 7H 8H 9H 6S 6C", 0),  # a long run is split to free the six
        ("QS KS AS", 21),
        ("KS AS 2S", 13),
        ("QS KS AH 2H", 23),  # nor does a run go on into the next suit of the pack
        ("AS 2S 3S KS", 10),
        ("2S 5S 9S", 16),  # a flush must be in sequence
        ("AS 2S 3S 4S 9H 9D 9C JC QC KC KD", 10),
    ],
)
def test_deadwood(hand, least):
    assert deadwood(hand) == deadwood(cards(hand)) == deadwood(hand.split()) == least


def test_hands_on_which_openspiel_and_rlcard_agree():
    with Path(__file__).parents[2].joinpath("data/deadwood.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 500
    assert [deadwood(row["hand"]) for row in rows] == [int(row["deadwood"]) for row in rows]


@st.composite
def crowded_hands(draw):
    """Cards from a few neighboring ranks, going round the corner, so that melds compete."""
    low, span = draw(st.integers(0, 12)), draw(st.sampled_from([3, 4, 5, 6, 13]))
    near = [card for card in PACK if (card.rank - low) % 13 < span]
    return draw(st.permutations(near))[: draw(st.sampled_from([3, 6, 7, 8, 10, 11, 11]))]


@settings(max_examples=300)
@given(crowded_hands())
def test_against_a_slow_search(hand):
    melds, loose, total = best_melds(hand)
    assert total == deadwood(hand) == slow_deadwood(hand) == sum(min(c.rank, 10) for c in loose)
    assert all(map(is_meld, melds))
    assert sorted(sum(melds, loose)) == sorted(hand)
    assert after_discarding(hand)[hand[0]] == slow_deadwood(hand[1:])


def test_the_best_discard_of_eleven_may_come_out_of_a_meld():
    # All eleven meld, but only a card from the end of the long run can go without breaking one.
    left = after_discarding("2S 3S 4S 5S 6S 9H 9D 9C KH KD KC")
    assert {card for card, total in left.items() if total == 0} == set(cards("2S 6S"))
    # For eleven cards the run leaves 5 + 5 and the set 4 + 6. For ten, only the set is best.
    hand = "4S 5S 6S 5H 5D 7C 8C 9C KH KD KC"
    assert (deadwood(hand), min(after_discarding(hand).values())) == (10, 4)


@pytest.mark.parametrize(
    ("hand", "words"),
    [("AS joker", "no joker"), ("AS 2S AS", "more than once"), (PACK, "at most 20"), (7, "card")],
)
def test_what_is_no_hand_is_refused(hand, words):
    with pytest.raises(CardkitError, match=words):
        deadwood(hand)
