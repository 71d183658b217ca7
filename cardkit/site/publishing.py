"""Moving a finished site into a folder that may hold other people's files."""

import json
import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from cardkit import files
from cardkit.errors import CardkitError, counted

RECORD = ".cardkit-site.json"  # for each file that we made, the digests that it may have


def _digest(path: Path) -> str | None:
    with suppress(OSError):
        return None if path.is_symlink() else sha256(path.read_bytes()).hexdigest()
    return None


def _everything(folder: Path) -> dict[str, Path]:
    return {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}


def _ours(folder: Path) -> dict[str, str]:
    """The files that an earlier build made and nobody has changed, with their digests."""
    if not os.path.lexists(folder / RECORD):
        return {}
    text = files.read_text(folder / RECORD, 50_000_000)
    try:
        made = {name: set(digests) for name, digests in json.loads(text)["files"].items()}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise CardkitError(f"{folder / RECORD} is damaged. Build into a new folder.") from None
    now = {name: _digest(path) for name, path in _everything(folder).items() if name in made}
    return {name: digest for name, digest in now.items() if digest and digest in made[name]}


def make_room(folder: Path, names: list[str]) -> dict[str, str]:
    """Refuse if another's file is in the way of these. Gives the digests of our own files."""
    ours = _ours(folder)
    taken = {folder / n for n in names if n not in ours and os.path.lexists(folder / n)}
    above = {parent for name in names for parent in (folder / name).parents}
    taken |= {parent for parent in above if os.path.lexists(parent) and not parent.is_dir()}
    if taken:
        others = f" (and {counted(len(taken) - 1, 'other file')})" if len(taken) > 1 else ""
        raise CardkitError(
            f"{min(taken)}{others} is in the way: cardkit did not make it, or it has been edited. "
            "Nothing was changed. Move it, or choose another folder with --to."
        )
    return ours


def publish(draft: Path, folder: Path) -> None:
    new = {name: digest for name, path in _everything(draft).items() if (digest := _digest(path))}
    ours = make_room(folder, list(new))
    # Both versions are recorded first, so that a build that is cut short can be run again.
    _record(folder, ours, new)
    for name, digest in new.items():
        if ours.get(name) != digest:
            files.write(folder / name, (draft / name).read_bytes())
    for name in ours.keys() - new.keys():
        (folder / name).unlink()
    _record(folder, new)


def _record(folder: Path, *versions: dict[str, str]) -> None:
    made: dict[str, list[str]] = {}
    for version in versions:
        for name, digest in version.items():
            made.setdefault(name, []).append(digest)
    files.write(folder / RECORD, json.dumps({"format": 1, "files": made}))
