"""Rummy's melds and deadwood.

A *set* is three or four cards of a rank. A *run* is three or more in sequence in one suit, ace
low. No card is in two melds, and the cards left over are *deadwood*.

Once the sets are chosen, the runs are plain to see. So we try every choice of sets, of which there
are few. To make that quick, some cards are held as one integer, with a bit for each card in PACK.
"""

from collections.abc import Iterable
from functools import cache
from itertools import groupby
from typing import NamedTuple

from cardkit.card import JOKER, PACK, Card, Hand, cards
from cardkit.errors import CardkitError

MAX_CARDS = 20
SUIT = 2**13 - 1  # the bits of the first suit
ACES = sum(1 << card.index for card in PACK if card.rank == 1)

Cards = str | Iterable[Card | str]


class Melded(NamedTuple):
    melds: tuple[Hand, ...]
    loose: Hand  # the cards in no meld, low to high
    deadwood: int


def value(card: Card) -> int:
    """An ace counts 1, a court card 10, and any other card its number."""
    return min(card.rank, 10)


def deadwood(hand: Cards) -> int:
    """The least total that these cards can leave outside melds.

    >>> deadwood("KC KD AD"), deadwood("5H 6H 7H 7S 7C")
    (21, 11)
    """
    return _least(_bits(hand))


def best_melds(hand: Cards) -> Melded:
    """A way to meld these cards that leaves the least deadwood.

    >>> best_melds("4H 5H 6H 7H 7S 7C KD")
    Melded(melds=((7♠, 7♥, 7♣), (4♥, 5♥, 6♥)), loose=(K♦,), deadwood=10)
    """
    held = _bits(hand)
    in_sets = min(_choices_of_sets(held), key=lambda used: _outside_runs(held ^ used))
    melds = [Hand(group) for _, group in groupby(_by_rank(in_sets), lambda card: card.rank)]
    loose: list[Card] = []
    # Along a run, a card's place in this list and its place in the pack rise together.
    rest = enumerate(sorted(_by_rank(held ^ in_sets)))
    for _, group in groupby(rest, lambda pair: (pair[1].suit, pair[1].index - pair[0])):
        run = Hand(card for _, card in group)
        if len(run) >= 3:
            melds.append(run)
        else:
            loose += run
    return Melded(tuple(melds), _by_rank(_bits(Hand(loose))), sum(map(value, loose)))


def after_discarding(hand: Cards) -> dict[Card, int]:
    """For each card, the deadwood of the others.

    >>> after_discarding("9S 9H 9D 2C")
    {9♠: 20, 9♥: 20, 9♦: 20, 2♣: 0}
    """
    hand = hand if type(hand) is Hand else cards(hand)
    held = _bits(hand)
    return {card: _least(held ^ 1 << card.index) for card in hand}


def _bits(hand: Cards) -> int:
    hand = hand if type(hand) is Hand else cards(hand)
    held = 0
    for card in hand:
        held |= 1 << card.index
    if held >> JOKER.index:
        raise CardkitError("Knock Rummy has no joker. Take it out of the hand.")
    if held.bit_count() < len(hand):
        twice = next(card for card in hand if hand.count(card) > 1)
        raise CardkitError(f"{twice} is in this hand more than once. Name each card once.")
    if len(hand) > MAX_CARDS:
        raise CardkitError(f"A hand to meld has at most {MAX_CARDS} cards, not {len(hand)}.")
    return held


def _by_rank(held: int) -> Hand:
    return Hand(sorted((card for card in PACK if held >> card.index & 1), key=lambda c: c.rank))


def _least(held: int) -> int:
    if not _ranks_with_a_set(held):  # as in most hands
        return _outside_runs(held)
    return min([_outside_runs(held ^ used) for used in _choices_of_sets(held)])


def _ranks_with_a_set(held: int) -> int:
    a, b, c, d = held & SUIT, held >> 13, held >> 26, held >> 39
    return (a & b & (c | d) | c & d & (a | b)) & SUIT


def _choices_of_sets(held: int) -> list[int]:
    """Each choice of cards to use in sets: of each rank none, all, or three of the four."""
    choices, ranks = [0], _ranks_with_a_set(held)
    while ranks:
        lowest = ranks & -ranks
        ranks ^= lowest
        sets = [alike := held & ACES * lowest]
        if alike == ACES * lowest:
            sets += [alike ^ lowest << 13 * suit for suit in range(4)]
        choices += [used | more for used in choices for more in sets]
    return choices


def _outside_runs(held: int) -> int:
    a, b, c, d = held & SUIT, held >> 13 & SUIT, held >> 26 & SUIT, held >> 39
    return _in_one_suit(a) + _in_one_suit(b) + _in_one_suit(c) + _in_one_suit(d)


@cache
def _in_one_suit(held: int) -> int:
    """The total of the cards of one suit that are in no run."""
    starts = held & held >> 1 & held >> 2
    loose = held & ~(starts | starts << 1 | starts << 2)
    return sum(value(card) for card in PACK[:13] if loose >> card.index & 1)
