"""Gingerbread's pack, and how its cards rank and score: rules 1, 2 and 6."""

from collections.abc import Iterable

from cardkit import card as standard
from cardkit.card import JOKER, Card, Hand, cards

PACK = standard.PACK + Hand([JOKER])


def value(card: Card | str) -> int:
    """Numbers count their face value, courts 10, aces 11 and the joker 0."""
    rank = Card.parse(card).rank
    return 11 if rank == 1 else min(rank, 10)


def total(hand: str | Iterable[Card]) -> int:
    """What a hand scores.

    >>> total("AS KH 4D joker"), total(PACK)
    (25, 380)
    """
    return sum(map(value, hand if isinstance(hand, Hand) else cards(hand)))


def rank_of(card: Card | str) -> int:
    """How a card ranks, in the cut and on show: 2 low, ace high, joker highest."""
    rank = Card.parse(card).rank
    return {0: 15, 1: 14}.get(rank, rank)


def high_card(hand: Hand) -> Card | None:
    """The card on show. Of equal cards, the one that was there first stays."""
    return max(hand, key=rank_of, default=None)
