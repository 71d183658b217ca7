"""What a seat may know: its view of the game."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from cardkit.card import Card, Hand
from cardkit.engine.layout import Layout
from cardkit.engine.move import Move
from cardkit.engine.picture import as_image, as_text
from cardkit.engine.record import Record
from cardkit.engine.scores import Score
from cardkit.engine.story import Event, Log
from cardkit.errors import CardkitError


class Place(NamedTuple):
    """Where some cards lie, and which seats have seen them."""

    cards: Iterable[Card]
    seen_by: Collection[int] = ()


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
        name = type(self).__name__
        raise CardkitError(f"{name} has no layout, so it cannot be shown. Write layout(self).")

    def __repr__(self) -> str:
        return f"Seat {self.seat}'s view of {self.game}. {as_text(self.layout(), self.turn)}"

    def _repr_html_(self) -> str:
        return as_image(self.layout(), self.turn)
