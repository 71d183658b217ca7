"""Values that never change: records, and logs that grow by making new logs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self, TypeVar, dataclass_transform, overload

T = TypeVar("T")


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Record:
    """Every subclass is a frozen dataclass: it compares by value and pickles."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        dataclass(frozen=True, kw_only=True, repr=cls.__repr__ is object.__repr__)(cls)

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed: dataclasses.replace, at a fraction of the cost."""
        copy, fields = object.__new__(type(self)), self.__dict__ | changes
        object.__setattr__(copy, "__dict__", fields)
        if len(fields) != len(self.__dict__):
            raise TypeError(f"{type(self).__name__} has no {set(changes) - set(self.__dict__)}")
        return copy


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """A tuple with one item changed, such as one seat's hand.

    >>> replaced((5, 6, 7), 1, 0)
    (5, 0, 7)
    """
    return (*items[:index], item, *items[index + 1 :])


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
        if not items:
            return self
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
