"""What a seat may know: its view of the game, and the story as it was told to that seat."""

from fractions import Fraction
from typing import Any, NamedTuple

from cardkit.card import Hand
from cardkit.engine.layout import Layout
from cardkit.engine.move import Move
from cardkit.engine.picture import as_image, as_text
from cardkit.engine.record import Log, Record

Score = int | Fraction


class Event(NamedTuple):
    """Something that happened. It prints as a sentence.

    Write it in the past tense with "Seat 2" for a player, and without "was", so that it still
    reads well when the table puts a name or "You" there. An event of the kind "show" turns its
    cards face up for a moment.
    """

    text: str
    kind: str = "note"
    seat: int | None = None
    cards: Hand = Hand()

    def __repr__(self) -> str:
        return self.text


class View(Record):
    """All that one seat may know. Each game adds fields of its own."""

    game: str
    seat: int
    players: int
    dealer: int
    options: Any
    turn: int | None
    hand: Hand
    legal: tuple[Move, ...]
    story: Log[Event]
    scores: tuple[Score, ...]
    winners: tuple[int, ...]
    totals: tuple[Score, ...] = ()  # in a match, the scores from the hands that are finished

    @property
    def is_over(self) -> bool:
        return self.turn is None

    def moves(self) -> tuple[Move, ...]:
        """This seat's legal moves; none when it is not its turn."""
        return self.legal

    def layout(self) -> Layout:
        """This view, described for the table."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"Seat {self.seat}'s view of {self.game}. {as_text(self.layout(), self.turn)}"

    def _repr_html_(self) -> str:
        return as_image(self.layout(), self.turn)


def share(amount: Score, ways: int) -> Score:
    """An equal share: a whole number if it divides, and otherwise a Fraction.

    >>> share(8, 2), share(3, 2)
    (4, Fraction(3, 2))
    """
    part = Fraction(amount) / ways
    return int(part) if part.denominator == 1 else part


def signed(score: Score) -> str:
    """A score as a score sheet has it.

    >>> signed(8), signed(0), signed(Fraction(-3, 2))
    ('+8', '0', '−3/2')
    """
    return f"+{score}" if score > 0 else str(score).replace("-", "−")
