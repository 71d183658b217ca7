"""Moving a finished site into a folder that may hold other people's files."""

import os
import re
from pathlib import Path

from cardkit import files
from cardkit.errors import CardkitError, counted
from cardkit.teaching.manifest import Manifest, digest_of

RECORD = ".cardkit-site.json"


def _everything(folder: Path) -> list[str]:
    return [path.relative_to(folder).as_posix() for path in sorted(folder.rglob("*"))]


def make_room(folder: Path, names: list[str]) -> dict[str, str]:
    """Refuse if another's file is in the way of these. Gives the digests of our own files."""
    manifest = Manifest(folder, RECORD)
    manifest.load()
    # Only names that are in the folder count, so that a record cannot point outside it.
    now = {name: digest_of(folder / name) for name in manifest.digests.keys() & _everything(folder)}
    ours = {name: digest for name, digest in now.items() if digest in manifest.digests[name]}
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
    new = {name: digest for name in _everything(draft) if (digest := digest_of(draft / name))}
    old = make_room(folder, list(new))
    # Both versions are recorded first, so that a build that is cut short can be run again.
    manifest = Manifest(folder, RECORD)
    for name, digest in [*old.items(), *new.items()]:
        manifest.digests.setdefault(name, set()).add(digest)
    manifest.save()
    for name, digest in new.items():
        if old.get(name) != digest:
            files.write(folder / name, (draft / name).read_bytes())
    for name in old.keys() - new.keys():
        if re.fullmatch(r"cardkit-[^/]*\.whl", name):
            print(f"Kept {name}, with the course as it was: notebooks in Colab still install it.")
        else:
            (folder / name).unlink()
    manifest.digests = {name: {digest} for name, digest in new.items()}
    manifest.save()
