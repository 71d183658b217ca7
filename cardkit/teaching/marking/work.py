"""A notebook that was handed in, read without trusting any of it, and the files that go with it."""

import json
import posixpath
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

from cardkit.errors import CardkitError
from cardkit.files import decoded
from cardkit.teaching.authoring.build import seal_in
from cardkit.teaching.marking.downloads import File
from cardkit.teaching.marking.inbox import COPY, stem
from cardkit.teaching.marking.roster import MAX_ID_LENGTH
from cardkit.teaching.marking.sheets import heading_key
from cardkit.teaching.notebooks import MAX_BYTES, digest

MAX_CELLS = 2_000
MAX_ATTACHED = 50_000_000  # bytes of one student's other files


@dataclass
class Work:
    """What marking needs of a notebook. Anything else in the file may be missing or wrong."""

    cells: list[tuple[str, str, str]] = field(default_factory=list)  # id, type and source
    stamp: str | None = None  # the id that `cardkit assign` wrote in it; a student could change it
    seal: dict[str, Any] = field(default_factory=dict)
    saw_right: list[str] = field(default_factory=list)  # questions whose saved check says so
    pictures: dict[int, str] = field(default_factory=dict)  # a digest of those pasted in a cell
    untouched: bool = False

    @property
    def code(self) -> dict[int, str]:
        """The code cells, by their number from 1."""
        return {n: source for n, (_, kind, source) in enumerate(self.cells, 1) if kind == "code"}

    def sealed(self, part: str, name: str) -> object:
        """The code that its seal holds for one of the "questions" or "cells"; None if none."""
        with suppress(LookupError, TypeError):
            return self.seal[part][name]["code"]
        return None


def read_work(file: File) -> Work:
    if file.size > MAX_BYTES:
        raise CardkitError(f"It is over the limit of {MAX_BYTES:,} bytes.")
    data = file.read()
    try:
        notebook = json.loads(decoded(data, file.name)[0], strict=False)
        cells = notebook["cells"]
        if not isinstance(cells, list):
            raise TypeError
    except (ValueError, TypeError, KeyError, RecursionError):
        raise CardkitError("It is not a notebook, or is cut off or damaged.") from None
    if len(cells) > MAX_CELLS:
        raise CardkitError(f"It has over {MAX_CELLS:,} cells.")
    work = Work()
    for cell in cells:
        try:
            id, kind, source = cell.get("id", ""), cell["cell_type"], "".join(cell["source"])
            work.cells.append((str(id), str(kind), source.replace("\r\n", "\n")))
        except (TypeError, KeyError, AttributeError):
            work.cells.append(("", "damaged", ""))
        match cell:
            case {
                "outputs": [*_, {"metadata": {"cardkit": {"status": "right", "question": str(q)}}}]
            }:
                work.saw_right.append(q)
        match cell:
            case {"attachments": dict(pasted)} if pasted:
                work.pictures[len(work.cells)] = sha256(ascii(pasted).encode()).hexdigest()[:6]
    typed = {"cells": [{"source": source} for _, _, source in work.cells]}
    match notebook:
        case {"metadata": {"cardkit": {"digest": made_as}}}:
            work.untouched = made_as == digest(typed)
    work.seal = seal_in(work.code.values())
    stamp = work.seal.get("student")
    match notebook:
        case {"metadata": {"cardkit": {"student": recorded}}} if stamp is None:
            stamp = recorded
    if isinstance(stamp, str) and stamp.isprintable() and 0 < len(stamp) <= MAX_ID_LENGTH:
        work.stamp = stamp
    return work


def attached(
    notebook: File, work: Work, every: Sequence[File], notes: list[str]
) -> dict[str, bytes]:
    """The student's other files, by their paths from the notebook, where it will look for them."""
    found, room, home = {}, MAX_ATTACHED, "/".join(("", *notebook.path[:-1])) or "/"
    others = [file for file in every if file.path and not file.is_notebook]
    # A zip has been opened already, so it comes last when room is short.
    for file in sorted(others, key=lambda file: (file.is_zip, file.upload)):
        try:
            if file.size > room:
                raise CardkitError(f"A student's files may take {MAX_ATTACHED:,} bytes.")
            room -= file.size
            path = "/".join(re.sub(r"[\\/:]|^\.+$", "_", part) for part in file.path)
            found[posixpath.relpath(f"/{path}", home)] = file.read()
        except CardkitError as error:
            notes.append(f"Could not use {file.name}. {error}")
    # Canvas renames every file of a later submission, and a browser each one that it has seen.
    again = bool(notebook.upload and re.search(r"-\d\d?$", stem(notebook.name)))
    for path, data in list(found.items()):
        start, ending = posixpath.splitext(path)
        first = re.sub(r"-\d\d?$", "", COPY.sub("", start)) + ending
        if again or first not in found:
            found[first] = data
    # Canvas also drops folders, and students move files after they have run the notebook.
    by_name = {heading_key(posixpath.basename(path)): data for path, data in found.items()}
    code = "\n".join(work.code.values())
    modules = [f"{name}.py" for name in re.findall(r"(?m)^\s*(?:from|import) +(\w+)", code)]
    for path in re.findall(r"""["']((?:\./)?\w[\w ./-]{0,200}\.\w+)["']""", code) + modules:
        if (key := heading_key(posixpath.basename(path))) in by_name and ".." not in path:
            found.setdefault(posixpath.normpath(path), by_name[key])
    return found
