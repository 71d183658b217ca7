"""Keeping what a student does at a widget, so that it outlives the kernel."""

import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from urllib.parse import quote

from cardkit import files
from cardkit.errors import CardkitError
from cardkit.markup import joined, tag

FOLDER = "saved"

# The last text of each kind that the disk would not take, so that a cell run again can resume.
_unsaved: dict[tuple[Path, str], str] = {}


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
            _unsaved.pop((self.folder, self.kind), None)
        except CardkitError as error:
            _unsaved[self.folder, self.kind] = text
            self.trouble = self._way_out(error, text)
        return self.trouble != before

    def _way_out(self, error: CardkitError, text: str) -> str:
        cause = getattr(error.__context__, "strerror", None) or "It cannot be written to"
        warning = f"Your moves are not being saved in the folder “{FOLDER}”: {cause}."
        link = f"data:text/plain;charset=utf-8,{quote(text)}"
        return joined(
            tag("span", warning, role="alert"),
            " You can play on, and each move tries again. Before you leave, ",
            tag("a", "download your game", href=link, download=self.path.name, tabindex=0),
            f". To resume it, put that file in a folder “{FOLDER}” beside the notebook.",
        )

    def unsaved(self) -> str:
        """What this kernel last failed to write of this kind, unless it has written since."""
        return _unsaved.get((self.folder, self.kind), "")

    def latest(self) -> Path | None:
        """The file of this kind that was written last."""
        with suppress(OSError):
            found = self.folder.glob(f"{self.kind}.*{self.suffix}")
            return max(found, key=lambda path: path.stat().st_mtime_ns, default=None)
        return None
