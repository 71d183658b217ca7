"""The files in a folder or a zip, and in the zips that it holds. None is unpacked to the disk."""

import io
import os
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path

from cardkit import files
from cardkit.errors import CardkitError, did_you_mean, quoted
from cardkit.inputs import one_line
from cardkit.teaching.notebooks import MAX_BYTES

MAX_FILES = 20_000
MAX_IN_ZIP = 1_000  # files in a student's own zip
MAX_DEPTH = 20
NOT_A_ZIP = (zipfile.BadZipFile, OSError, ValueError, NotImplementedError)


@dataclass(eq=False)
class File:
    parts: tuple[str, ...]  # of its path, in which a zip counts as a folder
    size: int
    time: float
    read: Callable[[], bytes]
    # From the download's layout:
    path: tuple[str, ...] = ()  # as the student had it; empty for what the system added
    upload: int = 0  # later uploads have larger numbers
    late: bool = False
    reply: str = ""  # the name under which that system takes feedback on it

    def __str__(self) -> str:
        return "/".join(self.parts)

    @property
    def name(self) -> str:
        return (self.path or self.parts)[-1]

    @property
    def is_zip(self) -> bool:
        return self.name.lower().endswith(".zip")

    @property
    def is_notebook(self) -> bool:
        return ".ipynb" in self.name.lower() and not self.is_zip


@contextmanager
def opened(source: Path, out: Path) -> Iterator[tuple[list[File], list[str]]]:
    """The files in a folder, a zip or one notebook, and a sentence for each one passed over."""
    notes: list[str] = []
    if not source.exists():
        near = did_you_mean(source.name, (other.name for other in source.parent.glob("*")))
        raise CardkitError(f"There is no folder or zip {source}.{near}")
    with ExitStack() as stack:
        if source.is_dir():
            found = _in_folder(source, out.resolve(), notes)
        elif source.suffix.lower() == ".ipynb":
            found = iter([_on_disk(source, (source.name,))])
        else:
            try:
                archive = stack.enter_context(zipfile.ZipFile(source))
            except NOT_A_ZIP:
                raise CardkitError(
                    f"{source} is not a zip, or was cut off. Download it again, or give a folder."
                ) from None
            found = _in_zip(lambda: archive, (), notes)
        every = list(islice(_with_zips_opened(found, notes), MAX_FILES + 1))
        if len(every) > MAX_FILES:
            raise CardkitError(f"{source} holds over {MAX_FILES:,} files. Is it the right one?")
        if not any(file.is_notebook for file in every):
            raise CardkitError(f"There are no notebooks in {source}. Is it the right download?")
        yield sorted(every, key=str), notes


def _with_zips_opened(found: Iterator[File], notes: list[str]) -> Iterator[File]:
    @lru_cache(1)  # only the zip in hand is held in memory
    def archive(file: File) -> zipfile.ZipFile:
        return zipfile.ZipFile(io.BytesIO(file.read()))

    for file in found:
        if len(file.parts) > MAX_DEPTH:
            notes.append(f"Passed over {quoted(str(file), 200)}: it is over {MAX_DEPTH} deep.")
            continue
        yield file
        if file.is_zip:
            try:
                inside = list(_in_zip(partial(archive, file), file.parts, notes))
                if len(inside) > MAX_IN_ZIP or any(len(f.parts) > MAX_DEPTH for f in inside):
                    raise CardkitError(f"It is over {MAX_IN_ZIP:,} files, or {MAX_DEPTH} deep.")
                yield from inside
            except NOT_A_ZIP as error:
                notes.append(f"Could not open {quoted(str(file), 200)}. {error}")


def _is_litter(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")


def _on_disk(path: Path, parts: tuple[str, ...]) -> File:
    facts = path.stat()
    read = partial(files.read_bytes, path, min(facts.st_size, MAX_BYTES))
    return File(tuple(map(_printable, parts)), facts.st_size, facts.st_mtime, read)


def _printable(name: str) -> str:
    with suppress(UnicodeError):  # under an ASCII locale, names arrive undecoded
        name = name.encode(errors="surrogateescape").decode()
    return one_line(unicodedata.normalize("NFC", name)) or "_"


def _in_folder(top: Path, out: Path, notes: list[str]) -> Iterator[File]:
    def unreadable(error: OSError) -> None:
        notes.append(f"Passed over {quoted(error.filename, 200)}: {error.strerror}.")

    for folder, inner, names in os.walk(top, onerror=unreadable):
        inner[:] = [n for n in inner if not _is_litter(n) and Path(folder, n).resolve() != out]
        for path in (Path(folder, name) for name in names + inner if not _is_litter(name)):
            if path.is_symlink() or not (path.is_file() or path.is_dir()):
                notes.append(f"Passed over {quoted(str(path), 200)}: it is a link or a device.")
            elif path.is_file():
                yield _on_disk(path, path.relative_to(top).parts)


def _in_zip(
    archive: Callable[[], zipfile.ZipFile], above: tuple[str, ...], notes: list[str]
) -> Iterator[File]:
    for entry in archive().infolist():
        name = entry.filename.replace("\\", "/")
        with suppress(UnicodeError):  # many tools write UTF-8 without saying so
            name = name if entry.flag_bits & 0x800 else name.encode("cp437").decode()
        parts = tuple(_printable(part) for part in name.split("/") if part not in ("", "."))
        if ".." in parts or re.match(r"/|[A-Za-z]:", name):
            notes.append(f"Passed over {quoted(name, 200)}: its path leads out of the zip.")
        elif parts and not name.endswith("/") and not any(map(_is_litter, parts)):
            time = 0.0
            with suppress(ValueError, OverflowError, OSError):
                time = datetime(*entry.date_time).timestamp()
            yield File(above + parts, entry.file_size, time, partial(_unzip, archive, entry))


def _unzip(archive: Callable[[], zipfile.ZipFile], entry: zipfile.ZipInfo) -> bytes:
    if entry.file_size > MAX_BYTES:
        raise CardkitError(f"It unpacks to over {MAX_BYTES:,} bytes.")
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # Only these two can be unpacked a piece at a time, whatever size the zip claims.
        raise CardkitError("It is packed in an unusual way. Unzip it, and mark the folder.")
    try:
        with archive().open(entry) as file:
            return file.read(entry.file_size + 1)
    except Exception:  # zipfile has no one error for a damaged entry
        raise CardkitError("It is damaged in the zip, or needs a password.") from None
