"""A room on the disk: named pieces of JSON in one SQLite file, each written whole or not at all."""

import json
import sqlite3
from pathlib import Path
from typing import Any

from cardkit.errors import CardkitError

FORMAT = 1


class Store:
    """There is no file until something is put in it. While it is in use, it is ours alone."""

    def __init__(self, path: Path) -> None:
        self.path, self.trouble = path, ""
        self._file: sqlite3.Connection | None = None

    def read(self) -> dict[str, Any]:
        if not self.path.exists():
            return {}
        try:
            rows = self._open().execute("SELECT name, value FROM pieces ORDER BY rowid")
            return {name: json.loads(value) for name, value in rows}
        except (sqlite3.Error, ValueError) as error:
            self.close()
            way = "Close the room in the other notebook." if "locked" in str(error) else "Move it."
            raise CardkitError(f"Cannot open {self.path}: {error}. {way}") from None

    def put(self, name: str, value: object) -> None:
        """If the disk fails, the class goes on and the teacher is told."""
        keep_place = "ON CONFLICT(name) DO UPDATE SET value = excluded.value"
        try:
            row = name, json.dumps(value)
            self._open().execute(f"INSERT INTO pieces VALUES (?, ?) {keep_place}", row)
        except (sqlite3.Error, OSError) as error:
            self.trouble = f"Cannot write {self.path}: {error}. A restart would lose work."

    def close(self) -> None:
        if self._file:
            self._file.close()
        self._file = None

    def _open(self) -> sqlite3.Connection:
        if self._file is None:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.touch(0o600)  # it holds secret rules and everyone's cards
            file = sqlite3.connect(self.path, 1, isolation_level=None, check_same_thread=False)
            for setting in "locking_mode = EXCLUSIVE", "journal_mode = WAL", "synchronous = NORMAL":
                file.execute(f"PRAGMA {setting}")
            if file.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                file.close()
                raise CardkitError(
                    f"A newer cardkit wrote {self.path}. Upgrade cardkit to open it."
                )
            file.execute(f"PRAGMA user_version = {FORMAT}")
            file.execute("CREATE TABLE IF NOT EXISTS pieces (name TEXT PRIMARY KEY, value TEXT)")
            self._file = file
        return self._file
