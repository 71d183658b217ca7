"""The folder `saved`: a file for each game, whose name says enough to sort it without reading it.

karma-1f2e3d4c.20260131-140301-9a8b7c.try2.json is a game of Karma, from the set-up with that
digest, begun at that time, in which a person has made two moves. A finished one has ".done".
"""

import re
import secrets
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from time import time

from cardkit import files
from cardkit.induction import Puzzle, Rule

FOLDER = "saved"
IN_EARNEST = 3  # moves by a person. Fewer may be stray clicks.

# What the disk would not take, and when, so that a cell run again can still resume it.
_unsaved: dict[Path, tuple[str, float]] = {}


@dataclass
class GameFile:
    path: Path
    kind: str  # the game and its set-up
    stamp: str
    clicks: int = 0  # a person's moves, up to IN_EARNEST
    done: bool = False
    when: float = 0
    text: str = ""  # as it was last read or written from here

    @staticmethod
    def new(folder: Path, kind: str, suffix: str) -> "GameFile":
        stamp = _stamp()
        return GameFile(folder / f"{kind}.{stamp}.try0{suffix}", kind, stamp)

    def read(self, limit: int) -> str:
        unsaved, _ = _unsaved.get(self.path, ("", 0))
        self.text = unsaved or files.read_text(self.path, limit)
        return self.text

    def write(self, text: str, done: bool) -> None:
        if self.text and not self._is_as_left():  # the game went on elsewhere too, so keep both
            self.stamp = _stamp()
            self.path = self._named()
        self.text, self.done = text, done
        _unsaved[self.path] = text, time()
        files.write(self.path, text)
        del _unsaved[self.path]
        if self.path != self._named():
            with suppress(OSError):
                self.path = self.path.rename(self._named())

    def discard(self) -> None:
        if self.text and self._is_as_left():
            _unsaved.pop(self.path, None)
            with suppress(OSError):
                self.path.unlink()

    def _named(self) -> Path:
        tries = f".try{self.clicks}" if self.clicks < IN_EARNEST else ""
        done = ".done" if self.done else ""
        return self.path.with_name(f"{self.kind}.{self.stamp}{tries}{done}{self.path.suffix}")

    def _is_as_left(self) -> bool:
        if self.path in _unsaved:
            return _unsaved[self.path][0] == self.text
        with suppress(OSError):
            return self.path.read_bytes() == self.text.encode()
        return False


def found_in(folder: Path, game: str, suffix: str) -> Iterator[GameFile]:
    """The files of this game, from any set-up. Older tables named none."""
    kind = rf"{re.escape(game)}(?:-[0-9a-f]{{8}})?"
    name = re.compile(rf"({kind})\.(.+?)(?:\.try(\d))?(\.done)?{re.escape(suffix)}")
    paths = {path for path in _unsaved if path.parent == folder}
    with suppress(OSError):
        paths.update(folder.iterdir())
    for path in paths:
        if parts := name.fullmatch(path.name):
            with suppress(OSError):
                when = _unsaved[path][1] if path in _unsaved else path.stat().st_mtime
                clicks = int(parts[3] or IN_EARNEST)
                yield GameFile(path, parts[1], parts[2], clicks, bool(parts[4]), when)


def kind_of(game: str, *asked: object) -> str:
    """The same call finds the same files, and their names give nothing away."""
    digest = sha256(ascii([_known_as(each) for each in asked]).encode()).hexdigest()
    return f"{game}-{digest[:8]}"


def _known_as(asked: object) -> object:
    if isinstance(asked, Mapping):
        return sorted((str(name), _known_as(value)) for name, value in asked.items())
    if isinstance(asked, Rule | Puzzle):
        return str(asked)
    return getattr(asked, "__qualname__", "a function") if callable(asked) else asked


def _stamp() -> str:
    return f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"
