"""Keeping what a student does at a widget, so that it outlives the kernel."""

import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from cardkit import files
from cardkit.errors import CardkitError

FOLDER = "saved"


class Autosave:
    """One game's or puzzle's own file in the folder `saved`, beside the notebook."""

    def __init__(self, kind: str, suffix: str) -> None:
        self.folder, self.kind, self.suffix = Path(FOLDER).absolute(), kind, suffix
        self.trouble = ""  # why the last write failed, for the widget to show
        self.start()

    def start(self) -> None:
        """Write to a new file from now on."""
        stamp = f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"
        self.path, self._written = self.folder / f"{self.kind}.{stamp}{self.suffix}", ""

    def write(self, text: str) -> bool:
        """Save the text. True if `trouble` has changed, so that the widget must be drawn again."""
        before = self.trouble
        try:
            if text != self._written:
                files.write(self.path, text)
            self._written, self.trouble = text, ""
        except CardkitError as error:
            self.trouble = f"You can play on, but your moves are not being saved. {error}"
        return self.trouble != before

    def latest(self) -> Path | None:
        """The file of this kind that was written last."""
        with suppress(OSError):
            found = self.folder.glob(f"{self.kind}.*{self.suffix}")
            return max(found, key=lambda path: path.stat().st_mtime_ns, default=None)
        return None
