"""The one way in which every screen is saved and resumed, so that it outlives the kernel."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import ClassVar, NamedTuple

from cardkit.errors import CardkitError
from cardkit.screens.game_files import FOLDER, GameFile, found_in, kind_of
from cardkit.screens.shared_state import SharedState

MAX_LISTED = 50


class Saved(SharedState, ABC):
    """It is written after each change. If that fails, play goes on and each change tries again."""

    keeping = True  # False while there is nothing that anyone would come back for
    written = ""  # the text that is on the disk
    trouble: CardkitError | None = None  # why the last write failed,
    unsaved = ""  # and what it was to write

    @abstractmethod
    def saved_text(self) -> str:
        """All that has been done; empty if there is nothing to keep."""

    @abstractmethod
    def restore(self, text: str) -> None:
        """Go on from a saved text, or else refuse it and change nothing."""

    @abstractmethod
    def write(self, text: str) -> None:
        """Put the text on the disk."""

    def save(self) -> None:
        if self.keeping and (text := self.saved_text()) and text != self.written:
            on_show = str(self.trouble), self.unsaved
            try:
                self.write(text)
                self.written, self.trouble, self.unsaved = text, None, ""
            except CardkitError as error:
                self.written, self.trouble, self.unsaved = "", error, text
            if (str(self.trouble), self.unsaved) != on_show:
                self.changed()


class Earlier(NamedTuple):
    """A saved game, and how far it had got."""

    file: GameFile
    words: str
    over: bool


class Resumable(Saved):
    """Each game has a file. A screen offers those begun from its own set-up, and lists the rest.

    A subclass calls `look_for_earlier` once its own game is ready.
    """

    opens_finished: ClassVar[bool] = True  # to hand it in, say

    def __init__(self, game: str, asked: Iterable[object], suffix: str, limit: int) -> None:
        """`asked` is the set-up, and `limit` the size of a file in bytes."""
        super().__init__()
        self.folder, self.kind = Path(FOLDER).absolute(), kind_of(game, *asked)
        self._game, self._suffix, self._limit = game, suffix, limit
        self._offers: list[Earlier] = []
        self.keeping = False
        self._told: dict[str, tuple[str, bool]] = {}
        self.start_file()

    @property
    @abstractmethod
    def is_over(self) -> bool:
        """Whether the game in play has ended."""

    @abstractmethod
    def about(self, text: str) -> tuple[str, bool]:
        """Who plays in a saved game and how far it has got, with no secret; and if it is over."""

    # Writing.

    def start_file(self) -> None:
        """Write to a new file from now on."""
        self.use_file(GameFile.new(self.folder, self.kind, self._suffix))

    def use_file(self, file: GameFile) -> None:
        self.file, self.written = file, ""

    def write(self, text: str) -> None:
        self.file.write(text, self.is_over)

    def played_by_hand(self) -> None:
        self.keeping, self._offers = True, []
        self.file.clicks += 1

    # Coming back.

    def look_for_earlier(self) -> None:
        """Offer two games at most. Neither stray clicks nor code nor a finished game can put an
        unfinished one out of sight, and the one that a person played last is always there."""
        self.keeping, self.written = True, self.saved_text()  # the cell can make that again
        own = [file for file in self._others() if file.kind == self.kind]
        unfinished = self._opened(file for file in own if not file.done)
        games = list(islice((game for game in unfinished if not game.over), 2))
        latest = sorted(own, key=lambda file: (file.clicks > 0, file.when))[-1:]
        for game in self._opened(latest):
            if game.file.text not in [each.file.text for each in games]:
                games[1:] = [game]
        self._offers = sorted(games, key=lambda game: game.file.clicks == 0)

    @property
    def offers(self) -> list[Earlier]:
        """They stand until they are answered, or a person moves."""
        return [game for game in self._offers if game.file.text != self.saved_text()]

    def other_games(self) -> list[Earlier]:
        return list(islice(self._opened(self._others()), MAX_LISTED))

    def answer_offer(self, answer: str) -> None:
        offers, self._offers = self.offers, []
        with self.redrawing(*self.viewers):
            if offers and answer == "yes":
                self.reopen(offers[0].file.stamp)

    def reopen(self, stamp: str) -> None:
        """Go on with a saved game as it is now, in its own file."""
        if stamp == self.file.stamp:
            return
        file = next((file for file in self._others() if file.stamp == stamp), None)
        if file is None:
            raise CardkitError(f"That game is no longer in the folder “{FOLDER}”.")
        with self.redrawing(*self.viewers):
            self.restore(file.read(self._limit))
            self.use_file(file)
            self._offers = []

    def _others(self) -> list[GameFile]:
        """The likeliest to be wanted come first."""
        found = found_in(self.folder, self._game, self._suffix)
        others = (file for file in found if file.stamp != self.file.stamp)
        return sorted(others, key=lambda f: (f.done, f.kind != self.kind, -f.clicks, -f.when))

    def _opened(self, found: Iterable[GameFile]) -> Iterator[Earlier]:
        """Those that are worth coming back to, each once."""
        seen = {self.saved_text()}
        for file in found:
            if file.done and not self.opens_finished:
                continue
            try:
                if (text := file.read(self._limit)) not in self._told:
                    self._told[text] = self.about(text)
                game = Earlier(file, *self._told[text])
            except CardkitError:  # opening it will say why
                game = Earlier(file, "A game that cannot be read here.", False)
                file.clicks = 0
            if file.text not in seen and (self.opens_finished or not game.over):
                yield game
            seen.add(file.text)
