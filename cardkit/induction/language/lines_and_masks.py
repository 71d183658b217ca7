"""Lines of cards, and sets of cards as masks: bit `card.index` of an int for each card."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any, TypeAlias

from cardkit.card import JOKER, PACK, Card, cards
from cardkit.chance import pick
from cardkit.errors import CardkitError

Line = tuple[Card, ...]  # the accepted cards, starter first
Cards: TypeAlias = Iterable[Card | str] | Card | str
EVERY_CARD = 2**52 - 1

_IDS = frozenset(map(id, PACK))


def as_line(given: Any) -> Line:
    """Any number of the 52 cards, from text or from a list."""
    # Each card is made once, so its id tells it from text and jokers without a Python call.
    if isinstance(given, (tuple, list)) and _IDS.issuperset(map(id, given)):
        return tuple(given)
    if JOKER in (found := cards(given)):
        raise CardkitError("Eleusis is played without jokers. Use the 52 other cards.")
    return tuple(found)


def as_card(given: Card | str) -> Card:
    """One of the 52 cards."""
    if isinstance(given, Card) and given is not JOKER:
        return given
    return as_line(Card.parse(given))[0]


def cards_in(mask: int) -> list[Card]:
    """The cards of a mask, in the order of the pack.

    >>> cards_in(0b101)
    [A♠, 3♠]
    """
    return [card for card in PACK if mask >> card.index & 1]


def random_line(allowed: Callable[[Line], int], starter: Card, length: int, rng: Random) -> Line:
    """A line in which each card is drawn from those allowed. A dead end cuts it short."""
    line: Line = (starter,)
    while len(line) < length and (mask := allowed(line)):
        line += (pick(cards_in(mask), rng),)
    return line
