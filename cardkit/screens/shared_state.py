"""What all the viewers of one screen share, and how they learn that it has changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol


class Watcher(Protocol):
    """As much of a viewer as a shared state knows."""

    def started(self) -> None: ...
    def moved(self) -> None: ...
    def refresh(self) -> None: ...


class SharedState:
    """A subclass ends each change with `started`, `moved` or `changed`."""

    def __init__(self) -> None:
        self.viewers: list[Watcher] = []
        self.stamp = 0  # counts positions, so that a click aimed at an old one can be dropped
        self._behind: set[Watcher] = set()
        self._holding = False

    def started(self) -> None:
        """Another game has taken this one's place."""
        for viewer in self.viewers:
            viewer.started()
        self.moved()

    def moved(self) -> None:
        """The position has changed."""
        self.stamp += 1
        for viewer in self.viewers:
            viewer.moved()
        self.changed()

    def changed(self) -> None:
        """Something on show has changed."""
        with self.redrawing(*self.viewers):
            pass

    @contextmanager
    def redrawing(self, *viewers: Watcher) -> Iterator[None]:
        """After this block, redraw these viewers and any that it has left behind, once each."""
        self._behind.update(viewers)
        nested, self._holding = self._holding, True
        try:
            yield
        finally:
            self._holding = nested
            if not nested:
                while self._behind:
                    self._behind.pop().refresh()
                self.save()  # last, so that nobody waits for the disk

    def played_by_hand(self) -> None:
        """The last change of position was a person's, and not a timer's or a program's."""

    def save(self) -> None:
        """Keep whatever should outlive the process."""
