"""Keeping what a student does at a screen, so that it outlives the kernel."""

import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from cardkit import files
from cardkit.errors import CardkitError

FOLDER = "saved"

# The last text of each kind that the disk would not take, so that a cell run again can resume.
_unsaved: dict[tuple[Path, str], str] = {}


class Autosave:
    """One game's or puzzle's own file in the folder `saved`, beside the notebook."""

    def __init__(self, kind: str, suffix: str) -> None:
        self.folder, self.kind, self.suffix = Path(FOLDER).absolute(), kind, suffix
        self.trouble = self.unsaved = ""  # why the last write failed, and what it was to write
        self.start()

    def start(self) -> None:
        """Write to a new file from now on."""
        stamp = f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"
        self.path, self._written = self.folder / f"{self.kind}.{stamp}{self.suffix}", ""

    def write(self, text: str) -> bool:
        """Save the text. True if that changes `trouble` or `unsaved`, which are on show."""
        before = self.trouble, self.unsaved
        try:
            if text != self._written:
                files.write(self.path, text)
            self._written, self.trouble, self.unsaved = text, "", ""
            _unsaved.pop((self.folder, self.kind), None)
        except CardkitError as error:
            _unsaved[self.folder, self.kind] = self.unsaved = text
            self.trouble = getattr(error.__context__, "strerror", None) or "It cannot be written to"
        return (self.trouble, self.unsaved) != before

    def latest(self, limit: int) -> str:
        """The last text of this kind, even if the disk would not take it; or nothing."""
        if text := _unsaved.get((self.folder, self.kind)):
            return text
        with suppress(OSError, CardkitError):
            if found := self.earlier_files():
                return files.read_text(max(found, key=lambda path: path.stat().st_mtime_ns), limit)
        return ""

    def earlier_files(self) -> list[Path]:
        """The other files of this kind, the last one begun first."""
        found = self.folder.glob(f"{self.kind}.*{self.suffix}")
        return sorted(set(found) - {self.path}, reverse=True)
