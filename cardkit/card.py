"""Cards, hands and packs, and how to read them as people type them."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import Any, NamedTuple, NoReturn, SupportsIndex, overload

from cardkit import drawing
from cardkit.errors import CardkitError, did_you_mean, quoted
from cardkit.inputs import tidy

MAX_CARDS = 100_000
RANKS = ("joker", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_NAMES = (
    *("joker", "ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king"),
)


class Color(StrEnum):
    RED = "red"
    BLACK = "black"

    __repr__ = str.__repr__


class Suit(StrEnum):
    SPADES = "spades"
    HEARTS = "hearts"
    DIAMONDS = "diamonds"
    CLUBS = "clubs"

    __repr__ = str.__repr__

    @property
    def color(self) -> Color:
        return Color.RED if self in ("hearts", "diamonds") else Color.BLACK

    @property
    def symbol(self) -> str:
        return {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣"}[self]

    @staticmethod
    def parse(text: str) -> "Suit":
        """Read "hearts", "Heart", "H" or "♥"."""
        if isinstance(text, Suit):
            return text
        if (suit := _SUIT_WORDS.get(tidy(str(text)))) is None:
            hint = did_you_mean(text, map(str, Suit)) or " Try spades, hearts, diamonds or clubs."
            raise CardkitError(f"{quoted(text)} is not a suit.{hint}")
        return suit


class Card:
    """A playing card. Ranks run from 1 (ace) to 13 (king); a joker has rank 0 and no suit.

    >>> card = Card.parse("ten of hearts")
    >>> card, card.rank, card.suit, card.color, card.code
    (10♥, 10, 'hearts', 'red', '10H')
    """

    __slots__ = ("code", "color", "index", "rank", "suit", "symbol")
    rank: int
    suit: Suit | None
    color: Color | None
    code: str  # as typed: 10H
    symbol: str  # as printed: 10♥
    index: int  # its place in PACK; the joker comes after

    def __new__(cls, rank: int, suit: str | None = None) -> "Card":
        # Each card is made once, so that comparing cards, which games do most, is quick.
        try:
            return _CARDS[rank, suit if suit is None else Suit.parse(suit)]
        except (KeyError, TypeError):
            raise CardkitError(
                f"No card has rank {quoted(rank)} and suit {quoted(suit)}. "
                "Give a rank from 1 to 13 and a suit, or write Card.parse('10H')."
            ) from None

    @staticmethod
    def parse(text: "str | Card") -> "Card":
        """Read one card: "10H", "th", "♥10", "ten of hearts", "joker"."""
        if isinstance(text, Card):
            return text
        found = cards(text)
        if len(found) != 1:
            raise CardkitError(f"{quoted(text)} is {len(found)} cards. Give one, such as '10H'.")
        return found[0]

    @property
    def name(self) -> str:
        """The card in words, as a screen reader should say it."""
        return f"{RANK_NAMES[self.rank]} of {self.suit}" if self.suit else "joker"

    def __repr__(self) -> str:
        return self.symbol

    def __format__(self, spec: str) -> str:
        return format(self.symbol, spec)

    def __hash__(self) -> int:
        return self.index

    def __lt__(self, other: "Card") -> bool:
        """Cards sort as in a new pack. To ask which is higher, compare their ranks."""
        return self.index < other.index if isinstance(other, Card) else NotImplemented

    def __reduce__(self) -> tuple[Any, ...]:
        return Card, (self.rank, self.suit)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("A card cannot be changed. Make another with Card(rank, suit).")

    __delattr__ = __setattr__

    def _repr_html_(self) -> str:
        return Hand([self])._repr_html_()


class Hand(tuple[Card, ...]):
    """A tuple of cards that shows as pictures in a notebook."""

    __slots__ = ()

    def without(self, gone: Iterable[Card]) -> "Hand":
        """What is left when one of each of these cards is taken away."""
        left = list(self)
        for card in gone:
            try:
                left.remove(card)
            except ValueError:
                raise CardkitError(f"{quoted(card)} is not among these cards: {self}.") from None
        return Hand(left)

    def __add__(self, other: Iterable[Card]) -> "Hand":  # type: ignore[override]
        return Hand((*self, *other))

    @overload
    def __getitem__(self, where: SupportsIndex) -> Card: ...
    @overload
    def __getitem__(self, where: slice) -> "Hand": ...
    def __getitem__(self, where: SupportsIndex | slice) -> "Card | Hand":
        if isinstance(where, slice):
            return Hand(tuple.__getitem__(self, where))
        return tuple.__getitem__(self, where)

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def _repr_html_(self) -> str:
        return drawing.hand_image(self)


class Verdict(NamedTuple):
    """One piece of evidence about a secret rule: may these cards follow that line?"""

    line: Hand
    cards: Hand
    right: bool


def _make(index: int, rank: int, suit: Suit | None) -> Card:
    card = object.__new__(Card)
    facts = {
        "index": index,
        "rank": rank,
        "suit": suit,
        "color": suit.color if suit else None,
        "code": RANKS[rank] + (suit[0].upper() if suit else ""),
        "symbol": RANKS[rank] + (suit.symbol if suit else ""),
    }
    for name, value in facts.items():
        object.__setattr__(card, name, value)
    return card


PACK = Hand(_make(13 * s + r, r + 1, suit) for s, suit in enumerate(Suit) for r in range(13))
JOKER = _make(52, 0, None)
_CARDS = {(card.rank, card.suit): card for card in (*PACK, JOKER)}

_RANK_SIGNS = {RANKS[rank].lower(): rank for rank in range(1, 14)} | {"t": 10}
_RANK_WORDS = _RANK_SIGNS | {RANK_NAMES[rank]: rank for rank in range(1, 14)} | {"deuce": 2}
_SUIT_WORDS = {
    word: suit
    for suit, outline in zip(Suit, "♤♡♢♧", strict=True)
    for word in (str(suit), suit[:-1], suit[0], suit.symbol, outline)
}
# A word is a rank, a suit, or both run together in either order.
_WORDS: dict[str, tuple[int | Suit | Card, ...]] = {
    **{word: (rank,) for word, rank in _RANK_WORDS.items()},
    **{word: (suit,) for word, suit in _SUIT_WORDS.items()},
    **{
        both: (_CARDS[rank, suit],)
        for r, rank in _RANK_SIGNS.items()
        for s, suit in _SUIT_WORDS.items()
        for both in (r + s, s + r)
        if both.isalnum()
    },
    **dict.fromkeys(("joker", "jk", "🃏"), (JOKER,)),
    **dict.fromkeys(("of", "the", "and"), ()),
}


def cards(text: str | Card | Iterable[str | Card] = "") -> Hand:
    """Read any number of cards, from text or from a list.

    >>> cards("10H, jh ♠6 and the ace of clubs")
    (10♥, J♥, 6♠, A♣)
    """
    if isinstance(text, Card):
        return Hand([text])
    if isinstance(text, str):
        return Hand(card for part in re.split("[,;]", tidy(text)) for card in _read(part))
    found: list[Card] = []
    for place, item in enumerate(text if isinstance(text, Iterable) else [text], 1):
        if not isinstance(item, str | Card):
            raise CardkitError(f"{quoted(item)} is not a card. Write cards as text: '10H JS'.")
        found += cards(item)
        if max(place, len(found)) > MAX_CARDS:
            raise CardkitError(f"That is over the limit of {MAX_CARDS:,} cards. Give fewer.")
    return Hand(found)


def _read(text: str) -> list[Card]:
    parts: list[int | Suit | Card] = []
    for word in re.findall(r"""[^\W_]+|[^\s\-_.()\[\]{}'"‘’“”]""", text):
        if word not in _WORDS:
            raise _not_a_card(word)
        parts += _WORDS[word]
    found = []
    while parts:
        match parts:
            case [Card() as card, *parts]:
                found.append(card)
            case [int(rank), Suit() as suit, *parts] | [Suit() as suit, int(rank), *parts]:
                found.append(_CARDS[rank, suit])
            case [int(rank), *_]:
                raise CardkitError(
                    f"In {quoted(text.strip())}, the {RANK_NAMES[rank]} has no suit. "
                    f"Add one, as in '{RANKS[rank]}H'."
                )
            case _:
                raise CardkitError(
                    f"In {quoted(text.strip())}, a card of {parts[0]} has no rank. "
                    f"Add one, as in '7{str(parts[0])[0].upper()}'."
                )
    return found


def _not_a_card(word: str) -> CardkitError:
    joined = re.findall("(?:10|[2-9atjqk])[shdc]", word)
    if joined and "".join(joined) == word:
        apart = quoted(" ".join(joined).upper())
        return CardkitError(f"{quoted(word)} is not a card. Put spaces between cards: {apart}.")
    numbered = re.fullmatch("(1|11|12|13)([shdc]?)", word)
    meant = RANKS[int(numbered[1])] + numbered[2] if numbered else word.replace("1o", "10")
    hint = did_you_mean(meant, [*(card.code for card in PACK), *RANK_NAMES, *map(str, Suit)])
    return CardkitError(
        f"{quoted(word)} is not a card.{hint} A card is a rank (A, 2 to 10, J, Q, K) "
        "and a suit (S, H, D, C), such as '10H'."
    )
