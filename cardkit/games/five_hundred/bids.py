"""The bids of 500, their order, and what they score: rules 3 and 8."""

import re
from functools import cache
from typing import NamedTuple

from cardkit.card import RANK_NAMES, Suit
from cardkit.errors import CardkitError, quoted
from cardkit.inputs import tidy, whole

_COLUMNS = (
    ("S", Suit.SPADES, 40),
    ("C", Suit.CLUBS, 60),
    ("D", Suit.DIAMONDS, 80),
    ("H", Suit.HEARTS, 100),
    ("NT", None, 120),
)
NO_TRUMP = ("nt", "n", "notrump", "notrumps")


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
        if bid := _SPELLINGS.get(str(text)) or _SPELLINGS.get(squeezed(str(text))):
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


def squeezed(text: str) -> str:
    return re.sub(r"^bid|[ _-]|\bof\b", "", tidy(text)).replace("è", "e")


def _spellings(bid: Bid) -> list[str]:
    if bid.misere:
        return [bid.code, bid.code.replace(" ", "")]
    suit = bid.trumps
    ends = (suit, suit[:-1], suit[0], suit.symbol) if suit else NO_TRUMP
    counts = (bid.tricks, RANK_NAMES[bid.tricks])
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
