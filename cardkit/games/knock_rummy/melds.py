"""Rummy's melds and deadwood.

A *set* is three or four cards of a rank. A *run* is three or more in sequence in one suit, ace
low. No card is in two melds, and the cards left over are *deadwood*.

Once the sets are chosen, the runs are plain to see. So we try every choice of sets, of which there
are few. To make that quick, some cards are held as one integer, with a bit for each card in PACK.
"""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from cardkit.card import JOKER, PACK, Card, Hand, cards
from cardkit.errors import CardkitError

MAX_CARDS = 20
SUIT = 2**13 - 1  # the bits of the first suit
BITS = [1 << card.index for card in (*PACK, JOKER)]
ACES = sum(BITS[card.index] for card in PACK if card.rank == 1)

Cards = str | Iterable[Card | str]


class Melded(NamedTuple):
    melds: tuple[Hand, ...]
    loose: Hand  # the cards in no meld, low to high
    deadwood: int


def value(card: Card | str) -> int:
    """An ace counts 1, a court card 10, and any other card its number."""
    return min(Card.parse(card).rank, 10)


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
    held, melds = _bits(hand), []
    for rank in range(13):
        for used in SETS.get(held & ACES << rank, ()):
            if _least(held ^ used) == _least(held):
                held ^= used
                melds.append(_cards(used))
                break
    loose: list[Card] = []
    # Along a run, a card's place in this list and its place in the pack rise together.
    rest = enumerate(_cards(held))
    for _, group in groupby(rest, lambda pair: (pair[1].suit, pair[1].index - pair[0])):
        run = Hand(card for _, card in group)
        if len(run) >= 3:
            melds.append(run)
        else:
            loose += run
    loose.sort(key=lambda card: card.rank)
    return Melded(tuple(melds), Hand(loose), sum(map(value, loose)))


def after_discarding(hand: Cards) -> dict[Card, int]:
    """For each card, the deadwood of the others.

    >>> after_discarding("9S 9H 9D 2C")
    {9♠: 20, 9♥: 20, 9♦: 20, 2♣: 0}
    """
    hand = hand if type(hand) is Hand else cards(hand)
    held = _bits(hand)
    return {card: _least(held ^ BITS[card.index]) for card in hand}


def _bits(hand: Cards) -> int:
    hand = hand if type(hand) is Hand else cards(hand)
    held = 0
    for card in hand:
        held |= BITS[card.index]
    no_joker = held < BITS[JOKER.index]
    if no_joker and held.bit_count() == len(hand) and len(hand) <= MAX_CARDS:
        return held
    if JOKER in hand:
        raise CardkitError("Knock Rummy has no joker. Take it out of the hand.")
    if len(hand) > MAX_CARDS:
        raise CardkitError(f"A hand to meld has at most {MAX_CARDS} cards, not {len(hand)}.")
    twice = next(card for card in hand if hand.count(card) > 1)
    raise CardkitError(f"{twice} is in this hand more than once. Name each card once.")


def _cards(held: int) -> Hand:
    return Hand(card for card in PACK if held & BITS[card.index])


def _least(held: int, ranks: int = SUIT) -> int:
    """The least deadwood, using any runs, and sets of these ranks."""
    a, b, c, d = held & SUIT, held >> 13 & SUIT, held >> 26 & SUIT, held >> 39
    least = OUTSIDE_RUNS[a] + OUTSIDE_RUNS[b] + OUTSIDE_RUNS[c] + OUTSIDE_RUNS[d]
    ranks &= a & b & (c | d) | c & d & (a | b)  # those that are held in three suits
    while ranks:
        lowest = ranks & -ranks
        ranks ^= lowest
        for used in SETS[held & ACES * lowest]:
            if (total := _least(held ^ used, ranks)) < least:
                least = total
    return least


def _sets() -> dict[int, list[int]]:
    """For three or four cards of a rank, the sets that they can make, biggest first."""
    sets: dict[int, list[int]] = {}
    for four in (ACES << rank for rank in range(13)):
        threes = [four ^ bit for bit in BITS if four & bit]
        sets |= {four: [four, *threes]} | {three: [three] for three in threes}
    return sets


def _outside_runs() -> list[int]:
    """For each of the 8,192 holdings in one suit, the total of the cards that are in no run."""
    totals = [0]
    for worth in map(value, PACK[:13]):
        totals += [total + worth for total in totals]
    starts = (held & held >> 1 & held >> 2 for held in range(SUIT + 1))
    return [totals[held & ~(run | run << 1 | run << 2)] for held, run in enumerate(starts)]


SETS, OUTSIDE_RUNS = _sets(), _outside_runs()
