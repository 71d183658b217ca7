"""The state of one hand of any game. A state never changes: a move makes a new one."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Generic, Self, TypeVar

from cardkit.card import PACK, Hand
from cardkit.engine.deal import Setup
from cardkit.engine.layout import Layout, opened
from cardkit.engine.move import IllegalMove, Move, MoveLike, Verbs, as_move, read_move
from cardkit.engine.options import Deals, Options
from cardkit.engine.picture import as_image, as_text
from cardkit.engine.record import Record
from cardkit.engine.scores import Score, highest
from cardkit.engine.story import Event, Log
from cardkit.engine.view import Place, View
from cardkit.errors import CardkitError
from cardkit.inputs import whole

OptionsT = TypeVar("OptionsT", bound=Options)


class State(Record, ABC, Generic[OptionsT]):
    """One hand of a game. A game is a subclass that fills in the second and third parts."""

    name: ClassVar[str]
    title: ClassVar[str]
    sizes: ClassVar[range]  # how many may play; by default 4, or the nearest to it
    verbs: ClassVar[Verbs]
    option_type: ClassVar[type[Options]] = Options
    match_option_type: ClassVar[type[Options]] = Deals
    table_defaults: ClassVar[Mapping[str, Any]] = {}  # options that suit a first game
    has_dealer: ClassVar[bool] = True  # if not, the table calls nobody the dealer
    lists_every_move: ClassVar[bool] = True  # False if strings of cards are too many to list

    setup: Setup
    turn: int | None  # the seat to move, or None when the hand is over
    hands: tuple[Hand, ...]
    scores: tuple[Score, ...] = ()
    winners: tuple[int, ...] = ()
    history: Log[Move] = Log()
    story: Log[Event] = Log()  # all that has happened, secrets included
    heard: tuple[Log[Event], ...] = ()  # the story as each seat was told it

    def __post_init__(self) -> None:
        object.__setattr__(self, "scores", self.scores or (0,) * self.players)
        object.__setattr__(self, "heard", self.heard or (Log(),) * self.players)

    # 1. What a player calls.

    @property
    def players(self) -> int:
        return self.setup.players

    @property
    def dealer(self) -> int:
        return self.setup.dealer

    @property
    def seed(self) -> int | str:
        return self.setup.seed

    @property
    def options(self) -> OptionsT:
        return self.setup.options  # type: ignore[no-any-return]

    @property
    def is_over(self) -> bool:
        return self.turn is None

    @property
    def ran_out_of_turns(self) -> bool:
        """Whether a limit on turns, and not the game's own rules, ended the hand."""
        # A game written for the first release says so by naming its option.
        return any(event.kind == "limit" or "max_turns" in event.text for event in self.story)

    def moves(self) -> tuple[Move, ...]:
        """The legal moves, always in the same order."""
        return () if self.turn is None else tuple(self.legal(self.turn))

    def why_not(self, move: MoveLike) -> str | None:
        """None if the move is legal, or else a sentence that names the rule that it breaks."""
        try:
            self._checked(move)
        except IllegalMove as refusal:
            return str(refusal)
        return None

    def play(self, move: MoveLike) -> Self:
        """The state after a move, given as a Move, as text or as cards."""
        seat, move = self._checked(move)
        return self.but(history=self.history.plus(move)).after(seat, move)

    def _checked(self, given: MoveLike) -> tuple[int, Move]:
        if self.turn is None:
            raise IllegalMove("The hand is over, so there are no more moves. Start a new game.")
        move = as_move(given, self.verbs, self.read, self.moves)
        if reason := self.refuse(self.turn, move):
            raise IllegalMove(reason)
        return self.turn, move

    def view(self, seat: int | None) -> Any:
        """All that a seat may know."""
        if seat is None and self.is_over:
            raise CardkitError("The hand is over, so it is nobody's turn. Name a seat: view(0).")
        return self.seen_by(whole(seat, "The seat", 0, self.players - 1))

    def open_layout(self, seat: int) -> Layout:
        """A seat's layout, with each other seat's cards as that seat sees them."""
        return opened([self.seen_by(each).layout() for each in range(self.players)], seat)

    def __repr__(self) -> str:
        return f"{self.title}. {as_text(self.open_layout(self.turn or 0), self.turn)}"

    def _repr_html_(self) -> str:
        return as_image(self.open_layout(self.turn or 0), self.turn)

    # 2. What each game says.

    @classmethod
    @abstractmethod
    def start(cls, setup: Setup) -> Self:
        """Deal a new hand."""

    @abstractmethod
    def legal(self, seat: int) -> Iterable[Move]:
        """The moves open to the seat whose turn it is."""

    @abstractmethod
    def refuse(self, seat: int, move: Move) -> str | None:
        """Why that seat may not make this move, or None if it may."""

    @abstractmethod
    def after(self, seat: int, move: Move) -> Self:
        """The state after a legal move."""

    @abstractmethod
    def seen_by(self, seat: int) -> View:
        """A seat's view: `common(seat)` and the game's own fields."""

    def places(self) -> Iterable[Place]:
        """Where every card is. Only the conformance suite needs it, to check the views."""
        raise CardkitError(f"{type(self).__name__} has no places. Write places(self) to test it.")

    # 3. What a game may say differently.

    @classmethod
    def pack(cls, players: int) -> Hand:
        return PACK

    @classmethod
    def read(cls, text: str) -> Move:
        return read_move(text, cls.verbs)

    @classmethod
    def first_dealer(cls, players: int, rng: Random) -> tuple[int, str]:
        """Who deals first in a match, and a sentence that says why."""
        return players - 1, f"Seat {players - 1} took the first deal."

    def sides(self) -> Sequence[Sequence[int]]:
        """The seats that make moves, with partners together. A tournament gives each side a bot."""
        return [[seat] for seat in range(self.players)]

    def choosing_at_once(self) -> Sequence[int]:
        """The seats, from this turn's on, that may choose together since each does so in secret."""
        return ()

    def next_dealer(self) -> int:
        return self.left_of(self.dealer)

    def match_winners(self, totals: Sequence[Score], options: Any) -> tuple[int, ...]:
        """Who has won the match, now that this hand is over; nobody, if it goes on."""
        return highest(totals) if self.setup.number + 1 >= (options.deals or self.players) else ()

    # 4. What games use to say it.

    def left_of(self, seat: int) -> int:
        return (seat + 1) % self.setup.players

    def tell(self, event: Event) -> Self:
        """Add to the story something that everyone sees."""
        heard = [story.plus(event) for story in self.heard]
        return self.but(story=self.story.plus(event), heard=tuple(heard))

    def whisper(self, seats: Collection[int], event: Event, others: Event | None = None) -> Self:
        """Add something that only these seats see. The rest are told `others`, or nothing."""
        heard = list(self.heard)
        for seat, story in enumerate(heard):
            if seat in seats:
                heard[seat] = story.plus(event)
            elif others:
                heard[seat] = story.plus(others)
        return self.but(story=self.story.plus(event), heard=tuple(heard))

    def tell_hands(self) -> Self:
        """Tell each seat what it was dealt."""
        state = self
        for seat, hand in enumerate(self.hands):
            if hand:
                got = Event(f"Seat {seat} got {Hand(sorted(hand))}.", "deal", seat, hand)
                state = state.whisper([seat], got)
        return state

    def finish(self, scores: Sequence[Score], winners: Iterable[int]) -> Self:
        return self.but(turn=None, scores=tuple(scores), winners=tuple(winners))

    def common(self, seat: int) -> dict[str, Any]:
        """The fields that every view has."""
        return {
            "game": self.name,
            "seat": seat,
            "players": self.setup.players,
            "dealer": self.setup.dealer,
            "options": self.setup.public_options,
            "turn": self.turn,
            "hand": self.hands[seat],
            "legal": self.moves() if seat == self.turn else (),
            "story": self.heard[seat],
            "scores": self.scores,
            "winners": self.winners,
        }
