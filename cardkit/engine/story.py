"""The story of a hand: events, and the log that holds them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple, TypeVar, overload

from cardkit.card import Hand

T = TypeVar("T")
NO_CARDS = Hand()


class Event(NamedTuple):
    """Something that happened. It prints as a sentence.

    Write it in the past tense with "Seat 2" for a player, and without "was", so that it still
    reads well when the table puts a name or "You" there. An event of the kind "show" turns its
    cards face up for a moment, and one of the kind "limit" says that the turns ran out.
    """

    text: str
    kind: str = "note"
    seat: int | None = None
    cards: Hand = Hand()

    def about(self, seat: int | None = None, cards: Hand = NO_CARDS, **blanks: object) -> "Event":
        """This event with the blanks in its text filled in, so that wording can stand apart.

        >>> Event("Seat {seat} bid {bid}.", "bid").about(2, bid="7♥")
        Seat 2 bid 7♥.
        """
        return Event(self.text.format(seat=seat, cards=cards, **blanks), self.kind, seat, cards)

    def __repr__(self) -> str:
        return self.text


class Log(Sequence[T]):
    """Like a tuple, but adding to a long one costs no more than adding to a short one.

    It keeps its items in pages, and a longer log shares the full pages of a shorter one.
    """

    __slots__ = ("_last", "_pages")
    PAGE = 32

    def __init__(self, items: Iterable[T] = ()) -> None:
        every = tuple(items)
        full = len(every) - len(every) % self.PAGE
        self._pages = tuple(every[i : i + self.PAGE] for i in range(0, full, self.PAGE))
        self._last = every[full:]

    def plus(self, *items: T) -> "Log[T]":
        log: Log[T] = object.__new__(Log)
        log._pages, log._last = self._pages, self._last + items
        while len(log._last) >= self.PAGE:
            log._pages, log._last = (*log._pages, log._last[: self.PAGE]), log._last[self.PAGE :]
        return log

    def __len__(self) -> int:
        return len(self._pages) * self.PAGE + len(self._last)

    def __iter__(self) -> Iterator[T]:
        return chain(*self._pages, self._last)

    @overload
    def __getitem__(self, where: int) -> T: ...
    @overload
    def __getitem__(self, where: slice) -> "Log[T]": ...
    def __getitem__(self, where: int | slice) -> "T | Log[T]":
        places = range(len(self))
        if isinstance(where, slice):
            return Log(self[place] for place in places[where])
        page, place = divmod(places[where], self.PAGE)
        return (self._pages[page] if page < len(self._pages) else self._last)[place]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Log | tuple) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Log, (tuple(self),)

    def __repr__(self) -> str:
        return "\n".join(map(str, self))
