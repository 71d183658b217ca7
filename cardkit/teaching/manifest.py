"""Which files in a folder are ours: those that cardkit wrote, unless someone has edited them."""

import json
import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from cardkit import files
from cardkit.errors import CardkitError


class Manifest:
    """`digests` has, for each file that we made, those that it may have."""

    def __init__(self, folder: Path, record: str) -> None:
        self.folder, self.path = folder, folder / record
        self.digests: dict[str, set[str]] = {}

    def load(self, may_be_flat: bool = False) -> None:
        """Marking's first record was flat: each name with one digest, and nothing else."""
        if not os.path.lexists(self.path):
            return
        data = files.read_bytes(self.path, 50_000_000)
        try:
            saved = json.loads(data)
            if may_be_flat and "files" not in saved:
                saved = {"files": {name: [digest] for name, digest in saved.items()}}
            self.digests = {name: set(digests) for name, digests in saved["files"].items()}
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise CardkitError(f"{self.path} is damaged. Write to a new folder.") from None

    def is_ours(self, name: str) -> bool:
        return digest_of(self.folder / name) in self.digests.get(name, ())

    def save(self) -> None:
        listing = {name: sorted(digests) for name, digests in self.digests.items()}
        files.write(self.path, json.dumps({"format": 1, "files": listing}))


def digest_of(path: Path) -> str:
    """Empty for a link, a folder or a missing file."""
    with suppress(OSError):
        return "" if path.is_symlink() else sha256(path.read_bytes()).hexdigest()
    return ""
