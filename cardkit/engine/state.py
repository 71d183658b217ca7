"""The state of one hand of any game. A state never changes: a move makes a new one."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from cardkit.card import PACK, Card, Hand, cards
from cardkit.engine.deal import Setup
from cardkit.engine.layout import Layout
from cardkit.engine.move import IllegalMove, Move, MoveLike, Verbs, read_move
from cardkit.engine.options import Options, option
from cardkit.engine.picture import as_image, as_text
from cardkit.engine.record import Log, Record
from cardkit.engine.view import Event, Score, View
from cardkit.errors import CardkitError
from cardkit.inputs import whole

OptionsT = TypeVar("OptionsT", bound=Options)


class Place(NamedTuple):
    """Where some cards lie, and which seats have seen them."""

    cards: Iterable[Card]
    seen_by: Collection[int] = ()


class Deals(Options):
    deals: int | None = option(None, "Hands in the match (blank: one for each player)")


class State(Record, Generic[OptionsT]):
    """One hand of a game. A game is a subclass that fills in the second and third parts."""

    name: ClassVar[str]
    title: ClassVar[str]
    sizes: ClassVar[range]  # how many may play; by default 4, or the nearest to it
    verbs: ClassVar[Verbs]
    option_type: ClassVar[type[Options]] = Options
    match_option_type: ClassVar[type[Options]] = Deals
    table_defaults: ClassVar[Mapping[str, Any]] = {}  # options that suit a first game
    lists_every_move: ClassVar[bool] = True  # False if strings of cards are too many to list

    setup: Setup
    turn: int | None  # the seat to move, or None when the hand is over
    hands: tuple[Hand, ...]
    scores: tuple[Score, ...] = ()
    winners: tuple[int, ...] = ()
    history: Log[Move] = Log()
    stories: tuple[Log[Event], ...] = ()  # as told to each seat, and last the whole story
    lately: tuple[Event, ...] = ()  # told to everyone since, and added to those in one go

    __slots__ = ("_listed",)  # what `moves` gave, which `play` need not check again

    def __post_init__(self) -> None:
        object.__setattr__(self, "scores", self.scores or (0,) * self.players)
        object.__setattr__(self, "stories", self.stories or (Log(),) * (self.players + 1))

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__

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
    def story(self) -> Log[Event]:
        """All that has happened, secrets included."""
        return self.stories[-1].plus(*self.lately)

    @property
    def heard(self) -> tuple[Log[Event], ...]:
        """The story as each seat was told it."""
        return tuple(story.plus(*self.lately) for story in self.stories[:-1])

    def moves(self) -> tuple[Move, ...]:
        """The legal moves, always in the same order."""
        moves = () if self.turn is None else tuple(self.legal(self.turn))
        object.__setattr__(self, "_listed", moves)
        return moves

    def why_not(self, move: MoveLike) -> str | None:
        """None if the move is legal, or else a sentence that names the rule that it breaks."""
        try:
            self._checked(move)
        except IllegalMove as refusal:
            return str(refusal)
        return None

    def play(self, move: MoveLike) -> Self:
        """The state after a move, given as a Move, as text or as cards."""
        seat = self.turn
        if seat is None or not isinstance(move, Move) or not self._just_listed(move):
            seat, move = self._checked(move)
        return self.but(history=self.history.plus(move)).after(seat, move)

    def view(self, seat: int | None) -> Any:
        """All that a seat may know."""
        if seat is None and self.is_over:
            raise CardkitError("The hand is over, so it is nobody's turn. Name a seat: view(0).")
        return self.seen_by(whole(seat, "The seat", 0, self.players - 1))

    def open_layout(self, seat: int) -> Layout:
        """A seat's layout, with each other seat's cards as that seat sees them."""
        layouts = [self.seen_by(each).layout() for each in range(self.players)]
        zones = [zone for zone in layouts[seat].zones if zone.seat in (None, seat)]
        for other in (each for each in range(self.players) if each != seat):
            theirs = (zone for zone in layouts[other].zones if zone.seat == other)
            zones += [zone._replace(pick=False, clicks=()) for zone in theirs]
        return layouts[seat]._replace(zones=zones)

    def __repr__(self) -> str:
        return f"{self.title}. {as_text(self.open_layout(self.turn or 0), self.turn)}"

    def _repr_html_(self) -> str:
        return as_image(self.open_layout(self.turn or 0), self.turn)

    def _just_listed(self, move: Move) -> bool:
        return type(move.cards) is Hand and move in getattr(self, "_listed", ())

    def _checked(self, move: MoveLike) -> tuple[int, Move]:
        if self.turn is None:
            raise IllegalMove("The hand is over, so there are no more moves. Start a new game.")
        try:
            if not isinstance(move, Move):
                move = self.read(move if isinstance(move, str) else str(cards(move)))
            elif not self._well_formed(move):
                move = self.read(str(move))
        except CardkitError as error:
            raise IllegalMove(str(error)) from None
        if reason := self.refuse(self.turn, move):
            raise IllegalMove(reason)
        return self.turn, move

    def _well_formed(self, move: Move) -> bool:
        """Whether a Move, which a student's bot may have made, can skip being read as text."""
        follows = self.verbs.get(move.verb)
        plain = type(move.cards) is Hand and not move.detail
        return plain and follows == ("cards" if move.cards else "nothing")

    # 2. What each game says.

    @classmethod
    def start(cls, setup: Setup) -> Self:
        """Deal a new hand."""
        raise NotImplementedError

    def legal(self, seat: int) -> Iterable[Move]:
        """The moves open to the seat whose turn it is."""
        raise NotImplementedError

    def refuse(self, seat: int, move: Move) -> str | None:
        """Why that seat may not make this move, or None if it may."""
        raise NotImplementedError

    def after(self, seat: int, move: Move) -> Self:
        """The state after a legal move."""
        raise NotImplementedError

    def seen_by(self, seat: int) -> View:
        """A seat's view: `common(seat)` and the game's own fields."""
        raise NotImplementedError

    def places(self) -> Iterable[Place]:
        """Where every card is. The conformance suite holds the views to this."""
        raise NotImplementedError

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
        if len(self.lately) < Log.PAGE:
            return self.but(lately=(*self.lately, event))
        return self.whisper((), event, event)

    def whisper(self, seats: Collection[int], event: Event, others: Event | None = None) -> Self:
        """Add something that only these seats see. The rest are told `others`, or nothing."""
        told = [event if seat in seats else others for seat in range(self.players)]
        pairs = zip(self.stories, (*told, event), strict=True)
        stories = [s.plus(*self.lately, e) if e else s.plus(*self.lately) for s, e in pairs]
        return self.but(stories=tuple(stories), lately=())

    def tell_hands(self) -> Self:
        """Tell each seat what it was dealt."""
        got = [
            [Event(f"Seat {seat} got {Hand(sorted(hand))}.", "deal", seat, hand)] if hand else []
            for seat, hand in enumerate(self.hands)
        ]
        pairs = zip(self.stories, (*got, chain(*got)), strict=True)
        return self.but(stories=tuple(s.plus(*self.lately, *new) for s, new in pairs), lately=())

    def finish(self, scores: Sequence[Score], winners: Iterable[int]) -> Self:
        return self.but(turn=None, scores=tuple(scores), winners=tuple(winners))

    def common(self, seat: int) -> dict[str, Any]:
        """The fields that every view has."""
        return {
            "game": self.name,
            "seat": seat,
            "players": self.players,
            "dealer": self.dealer,
            "options": self.options.public(),
            "turn": self.turn,
            "hand": self.hands[seat],
            "legal": self.moves() if seat == self.turn else (),
            "story": self.stories[seat].plus(*self.lately),
            "scores": self.scores,
            "winners": self.winners,
        }


def highest(scores: Sequence[Score]) -> tuple[int, ...]:
    """The seats with the top score."""
    return tuple(seat for seat, score in enumerate(scores) if score == max(scores))


def not_held(wanted: Hand, held: Hand) -> str | None:
    """Why these cards cannot come out of that hand, or None if they can."""
    for card in wanted:
        if card not in held:
            return f"You do not hold {card}. You have {Hand(sorted(held)) or 'no cards'}."
        if wanted.count(card) > held.count(card):
            return f"You named {card} more times than you hold it. Name each card once."
    return None
