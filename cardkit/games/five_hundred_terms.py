"""The words of 500 as plain functions: the pack, bids and scores, suits and tricks."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from cardkit import card as standard
from cardkit.card import JOKER, Card, Hand, Suit, cards
from cardkit.errors import CardkitError, quoted
from cardkit.inputs import tidy, whole

# Ace down to 4 in the red suits, ace down to 5 in the black, and the joker.
PACK = (standard.PACK + Hand([JOKER])).without(cards("2S 2C 2D 2H 3S 3C 3D 3H 4S 4C"))
_COLUMNS = (
    ("S", Suit.SPADES, 40),
    ("C", Suit.CLUBS, 60),
    ("D", Suit.DIAMONDS, 80),
    ("H", Suit.HEARTS, 100),
    ("NT", None, 120),
)
_NO_TRUMP = ("nt", "n", "notrump", "notrumps")


class Bid(NamedTuple):
    """A promise to take so many tricks, with these trumps or with None. Misère promises 0."""

    tricks: int
    trumps: Suit | None
    value: int
    code: str  # as typed: 7H

    @property
    def misere(self) -> bool:
        return self.tricks == 0

    @staticmethod
    def parse(text: "str | Bid") -> "Bid":
        """Read "7H", "7 hearts", "8NT", "eight no trumps", "misère" or "open misere"."""
        if isinstance(text, Bid):
            return text
        if bid := _SPELLINGS.get(str(text)) or _SPELLINGS.get(_squeezed(str(text))):
            return bid
        raise CardkitError(
            f"{quoted(text)} is not a bid. Bid 6 to 10 tricks in S, C, D, H or NT, "
            "such as '7H' or '8NT', or 'misere' or 'open misere'."
        )

    def __repr__(self) -> str:
        if self.misere:
            return self.code.replace("misere", "misère")
        return f"{self.tricks} {self.trumps or 'no trump'}"


def _row(tricks: int) -> list[Bid]:
    return [
        Bid(tricks, trumps, value_of_six + 100 * (tricks - 6), f"{tricks}{letters}")
        for letters, trumps, value_of_six in _COLUMNS
    ]


MISERE, OPEN_MISERE = Bid(0, None, 250, "misere"), Bid(0, None, 500, "open misere")
# Lowest first. Misère outranks only the sevens, though it is worth more than 8 spades.
BIDS = (*_row(6), *_row(7), MISERE, *_row(8), *_row(9), *_row(10)[:3], OPEN_MISERE, *_row(10)[3:])


def _squeezed(text: str) -> str:
    return re.sub(r"^bid|[ _-]|\bof\b", "", tidy(text)).replace("è", "e")


def _spellings(bid: Bid) -> list[str]:
    if bid.misere:
        return [bid.code, bid.code.replace(" ", "")]
    suit = bid.trumps
    ends = (suit, suit[:-1], suit[0], suit.symbol) if suit else _NO_TRUMP
    counts = (bid.tricks, standard.RANK_NAMES[bid.tricks])
    return [bid.code, *(f"{count}{end}" for count in counts for end in ends)]


_SPELLINGS = {spelling: bid for bid in BIDS for spelling in _spellings(bid)}


@cache
def bids_over(highest: Bid | None) -> tuple[Bid, ...]:
    """The bids still open. Misère is open only once someone has bid seven."""
    higher = BIDS[BIDS.index(highest) + 1 :] if highest else BIDS
    return tuple(bid for bid in higher if bid != MISERE or (highest and highest.tricks == 7))


def value(bid: str | Bid) -> int:
    """What a bid scores if it is made.

    >>> value("6S"), value("7H"), value("10NT"), value("misere")
    (40, 200, 520, 250)
    """
    return Bid.parse(bid).value


def settle(bid: str | Bid, tricks: int) -> tuple[int, int]:
    """The scores of the contractors, who took this many tricks, and of the defenders.

    >>> settle("7H", tricks=8), settle("7H", tricks=6), settle("6S", tricks=10)
    ((200, 20), (-200, 40), (250, 0))
    """
    bid, tricks = Bid.parse(bid), whole(tricks, "The number of tricks", 0, 10)
    if bid.misere:
        return (-bid.value if tricks else bid.value), 0
    if tricks == 10:
        return max(bid.value, 250), 0
    return (bid.value if tricks >= bid.tricks else -bid.value), 10 * (10 - tricks)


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
    return None if _squeezed(str(given)) in ("", "none", *_NO_TRUMP) else Suit.parse(given)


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
        return trumps or (named and Suit.parse(named))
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
    bonus = {led and Suit.parse(led): 100, trumps: 200}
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
