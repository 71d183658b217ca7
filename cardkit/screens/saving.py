"""The one way in which every screen is saved and resumed, so that it outlives the kernel."""

import secrets
from abc import ABC, abstractmethod
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from cardkit import files
from cardkit.errors import CardkitError
from cardkit.screens.shared_state import SharedState

FOLDER = "saved"

# The last text of each kind that the disk would not take, so that a cell run again can resume.
_unsaved: dict[tuple[Path, str], str] = {}


class Saved(SharedState, ABC):
    """It is written after each change. If that fails, play goes on and each change tries again."""

    begun = False  # by a person. Saving what only code has done would hide a student's own game.
    offer = ""  # the text of an earlier game, until it is resumed or turned down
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
        if self.begun and (text := self.saved_text()) and text != self.written:
            on_show = str(self.trouble), self.unsaved
            try:
                self.write(text)
                self.written, self.trouble, self.unsaved = text, None, ""
            except CardkitError as error:
                self.written, self.trouble, self.unsaved = "", error, text
            if (str(self.trouble), self.unsaved) != on_show:
                self.changed()


class Resumable(Saved):
    """Each game has a file in the folder `saved`, and the next of its kind offers to resume it."""

    def __init__(self, kind: str, suffix: str, limit: int) -> None:
        super().__init__()
        self.folder, self.kind, self.suffix = Path(FOLDER).absolute(), kind, suffix
        self.limit = limit  # of a file's size, in bytes
        self.start_file()
        self.offer = _unsaved.get((self.folder, kind), "")
        with suppress(OSError, CardkitError):
            if not self.offer and (found := self.earlier_files()):
                latest = max(found, key=lambda path: path.stat().st_mtime_ns)
                self.offer = files.read_text(latest, limit)

    def start_file(self) -> None:
        """Write to a new file from now on."""
        stamp = f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"
        self.path, self.written = self.folder / f"{self.kind}.{stamp}{self.suffix}", ""

    def write(self, text: str) -> None:
        _unsaved[self.folder, self.kind] = text
        files.write(self.path, text)
        del _unsaved[self.folder, self.kind]

    def earlier_files(self) -> list[Path]:
        """The other files of this kind, the last one begun first."""
        found = self.folder.glob(f"{self.kind}.*{self.suffix}")
        return sorted(set(found) - {self.path}, reverse=True)

    def answer_offer(self, answer: str) -> None:
        text, self.offer = self.offer, ""
        with self.redrawing(*self.viewers):
            if text and answer == "yes":
                self.restore(text)
                self.start_file()
                self.begun = True

    def reopen(self, name: str) -> None:
        for path in self.earlier_files():
            if path.name == name:
                self.offer = files.read_text(path, self.limit)
                self.answer_offer("yes")
