"""A match: several deals of one game, with the same calls as a single hand."""

from typing import Any, Self

from cardkit.card import Hand
from cardkit.engine.deal import Setup
from cardkit.engine.move import IllegalMove, Move, MoveLike
from cardkit.engine.record import Record
from cardkit.engine.scores import Score, signed
from cardkit.engine.state import State
from cardkit.engine.story import Event, Log
from cardkit.errors import listed
from cardkit.markup import tag

OVER = "The match is over, so there are no more moves. Start a new match."


class Match(Record):
    """When a hand ends, the next is dealt at once, unless the match has been won."""

    setup: Setup  # of the first deal
    options: Any
    cut: bool  # whether the game chose the first dealer
    hand: State[Any]  # the hand being played, or the last one
    past: tuple[State[Any], ...] = ()  # the hands before it
    scores: tuple[Score, ...]  # the totals of the hands that are finished
    winners: tuple[int, ...] = ()
    told: tuple[Event, ...]  # what was said of the match before the first hand, and after each

    @property
    def name(self) -> str:
        return self.hand.name

    @property
    def players(self) -> int:
        return self.hand.players

    @property
    def seed(self) -> int | str:
        return self.setup.seed

    @property
    def turn(self) -> int | None:
        return self.hand.turn

    @property
    def is_over(self) -> bool:
        return self.hand.is_over

    @property
    def story(self) -> Log[Event]:
        events = [self.told[0]]
        for number, hand in enumerate((*self.past, self.hand), 1):
            events += [*hand.story, *self.told[number : number + 1]]
        return Log(events)

    def moves(self) -> tuple[Move, ...]:
        return self.hand.moves()

    def why_not(self, move: MoveLike) -> str | None:
        return OVER if self.is_over else self.hand.why_not(move)

    def view(self, seat: int | None) -> Any:
        """A seat's view of the current hand, with the match's `totals`."""
        return self.hand.view(seat).but(totals=self.scores)

    def play(self, move: MoveLike) -> Self:
        if self.is_over:
            raise IllegalMove(OVER)
        return self.reaching(self.hand.play(move))

    def reaching(self, hand: State[Any]) -> Self:
        """The match with its current hand at this point, scored and dealt again if it is over."""
        match = self.but(hand=hand)
        while match.hand.is_over and not match.winners:  # a hand can be over as soon as dealt
            match = match._scored()
        return match

    def _scored(self) -> Self:
        hand = self.hand
        scores = tuple(a + b for a, b in zip(self.scores, hand.scores, strict=True))
        winners = hand.match_winners(scores, self.options)
        news = f"Totals: {', '.join(f'{signed(s)} for Seat {i}' for i, s in enumerate(scores))}."
        if winners:
            news += f" {listed(f'Seat {seat}' for seat in winners)} won the match."
        match = self.but(scores=scores, told=(*self.told, Event(news, "match")))
        if winners:
            return match.but(winners=winners)
        # Stacked cards are for the first deal only.
        setup = self.setup.but(hands=(Hand(),) * self.players, deck=Hand())
        setup = setup.but(dealer=hand.next_dealer(), number=len(self.past) + 1)
        return match.but(past=(*self.past, hand), hand=hand.start(setup))

    def __repr__(self) -> str:
        totals = ", ".join(map(signed, self.scores))
        return f"Deal {len(self.past) + 1} of a match, with totals {totals}. {self.hand!r}"

    def _repr_html_(self) -> str:
        totals = ", ".join(map(signed, self.scores))
        return tag("p", f"Deal {len(self.past) + 1}. Totals: {totals}.") + self.hand._repr_html_()
