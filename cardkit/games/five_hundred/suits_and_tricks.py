"""The pack for 500, the suit and rank of each card, and who wins a trick: rules 1, 5 and 6."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from cardkit import card as standard
from cardkit.card import JOKER, Card, Hand, Suit, cards
from cardkit.errors import CardkitError
from cardkit.games.five_hundred.bids import NO_TRUMP, squeezed

# Ace down to 4 in the red suits, ace down to 5 in the black, and the joker.
PACK = (standard.PACK + Hand([JOKER])).without(cards("2S 2C 2D 2H 3S 3C 3D 3H 4S 4C"))


class Ranking(NamedTuple):
    """All that decides a card's suit and place. The functions below take it as `*ranking`."""

    trumps: Suit | None = None
    bowers: bool = True
    named: Suit | None = None  # with no trumps, the suit that the contractor gave the joker


class Trick(NamedTuple):
    seats: tuple[int, ...]  # the leader first
    cards: Hand
    led: Suit
    winner: int


def as_trumps(given: Suit | None) -> Suit | None:
    """Trumps as a Suit or None, from "hearts", "H", "no trump" or "NT" too."""
    if given is None or isinstance(given, Suit):
        return given
    return None if squeezed(str(given)) in ("", "none", *NO_TRUMP) else Suit.parse(given)


def _hand(given: Iterable[Card] | str) -> Hand:
    return given if isinstance(given, Hand) else cards(given)


def suit_of(
    card: Card | str, trumps: Suit | None, bowers: bool = True, named: Suit | None = None
) -> Suit | None:
    """The suit that a card belongs to in play. The joker and both bowers are trumps.

    >>> [suit_of(card, "hearts") for card in cards("JD QD joker")]
    ['hearts', 'diamonds', 'hearts']
    """
    card, trumps = Card.parse(card), as_trumps(trumps)
    if card is JOKER:
        return trumps or (Suit.parse(named) if named else None)
    if card.rank == 11 and bowers and trumps and card.color == trumps.color:
        return trumps
    return card.suit


def rank_of(card: Card | str, trumps: Suit | None, bowers: bool = True) -> int:
    """A card's place in its suit: 4 to 13, ace 14, left bower 15, right bower 16, joker 17."""
    card, trumps = Card.parse(card), as_trumps(trumps)
    if card is JOKER:
        return 17
    if card.rank == 11 and bowers and trumps and card.color == trumps.color:
        return 16 if card.suit == trumps else 15
    return 14 if card.rank == 1 else card.rank


# Play asks for suits and powers so often that each ranking gets a table, by `card.index`.


@cache
def _suits(trumps: Suit | None, bowers: bool, named: Suit | None) -> list[Suit | None]:
    return [suit_of(card, trumps, bowers, named) for card in (*standard.PACK, JOKER)]


@cache
def _powers(trumps: Suit | None, bowers: bool, named: Suit | None, led: Suit | None) -> list[int]:
    # With no trumps, the second key is None: the suit of a joker that was not named.
    bonus = {Suit.parse(led) if led else None: 100, trumps: 200}
    return [
        bonus.get(suit_of(card, trumps, bowers, named), 0) + rank_of(card, trumps, bowers)
        for card in (*standard.PACK, JOKER)
    ]


def playable(
    hand: Hand | str,
    led: Suit | None,
    trumps: Suit | None,
    bowers: bool = True,
    named: Suit | None = None,
    misere: bool = False,
) -> Hand:
    """Follow suit if you can. If not, play anything; but in misère a suitless joker must go.

    >>> playable("JD 5S 9D", "hearts", trumps="hearts")
    (J♦,)
    """
    hand = _hand(hand)
    if led is None:
        return hand
    suits, led = _suits(as_trumps(trumps), bowers, named), Suit.parse(led)
    if following := [card for card in hand if suits[card.index] is led]:
        return Hand(following)
    return Hand([JOKER]) if misere and not named and JOKER in hand else hand


def trick_winner(
    trick: Hand | str,
    trumps: Suit | None,
    bowers: bool = True,
    named: Suit | None = None,
    led: Suit | None = None,
) -> Card:
    """The highest trump, or else the highest of the suit led. A suitless joker beats all.

    >>> trick_winner("AH JD AS KH", "hearts")
    J♦
    """
    if not (trick := _hand(trick)):
        raise CardkitError("An empty trick has no winner. Give its cards, the lead first.")
    trumps = as_trumps(trumps)
    powers = _powers(trumps, bowers, named, led or suit_of(trick[0], trumps, bowers, named))
    return max(trick, key=lambda card: powers[card.index])


def arranged(
    hand: Iterable[Card] | str,
    trumps: Suit | None = None,
    bowers: bool = True,
    named: Suit | None = None,
) -> Hand:
    """A hand as a player holds it: trumps first, colors alternating, each suit from the top.

    >>> arranged(cards("AH 5S JD QD joker JH"), "hearts")
    (joker, J♥, J♦, A♥, Q♦, 5♠)
    """
    suits = [Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS]
    trumps = as_trumps(trumps)
    first = suits.index(trumps) if trumps else 0
    order = [None, *suits[first:], *suits[:first]]

    def place(card: Card) -> tuple[int, int]:
        return order.index(suit_of(card, trumps, bowers, named)), -rank_of(card, trumps, bowers)

    return Hand(sorted(_hand(hand), key=place))
