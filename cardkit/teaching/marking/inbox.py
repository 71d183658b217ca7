"""The files in a folder or a Canvas or Moodle download, sorted by who handed them in."""

import os
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from itertools import islice
from pathlib import Path

from cardkit import files
from cardkit.errors import CardkitError, did_you_mean, quoted
from cardkit.inputs import one_line
from cardkit.teaching.marking.roster import Student
from cardkit.teaching.notebooks import MAX_BYTES

MAX_FILES = 20_000
# exampleana_LATE_1001_55512_dice-1.ipynb: the name, the user's id, and the upload's id.
CANVAS = re.compile(
    r"(?P<name>[^_]*)_(?P<late>(?i:late)_)?(?P<id>\d+)_"
    r"(?:(?P<upload>\d{1,20})_(?P<file>.+)|(?:text|link)\.html)"
)
# Ana Example_88213_assignsubmission_file_, as a folder or before the file's name. The number
# belongs to this assignment alone, and is in no gradebook.
MOODLE = re.compile(r"(?P<name>.*)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
COPY = re.compile(r"(?i)(?: ?\((\d{1,3})\)|-copy(\d{1,3})|(?: -)? copy(?: (\d{1,3}))?|\.old-\d+)$")


@dataclass
class File:
    parts: tuple[str, ...]  # of its path
    size: int
    time: float
    read: Callable[[], bytes]
    name: str = ""  # as the student called it
    upload: int = 0  # Canvas numbers uploads in order
    late: bool = False

    def __str__(self) -> str:
        return "/".join(self.parts)

    @property
    def is_notebook(self) -> bool:
        return ".ipynb" in self.name.lower()

    @property
    def recency(self) -> tuple[object, ...]:
        """Later copies sort last. A file's time is only a tie-break, since copying changes it."""
        stem = _stem(self.name)
        copy = COPY.search(stem) or re.search(r"-(\d{1,2})$", stem)
        number = int(next(filter(None, copy.groups()), 1)) if copy else 0
        return ".old-" not in stem, self.upload, number, self.time, self.parts


@dataclass
class Parcel:
    """All that one person handed in, and what the names of the files say about who that is."""

    clue: Student
    account: str = ""  # Canvas's or Moodle's number: two of them are two people
    files: list[File] = field(default_factory=list)


@contextmanager
def opened(source: Path, title: str, out: Path) -> Iterator[tuple[list[Parcel], list[str]]]:
    """The parcels in a folder, a zip or one notebook, and a sentence for each file passed over."""
    notes: list[str] = []
    if not source.exists():
        near = did_you_mean(source.name, (other.name for other in source.parent.glob("*")))
        raise CardkitError(f"There is no folder or zip {source}.{near}")
    if source.is_dir():
        yield _parcels(source, _in_folder(source, out.resolve(), notes), title), notes
    elif source.suffix.lower() == ".ipynb":
        yield _parcels(source, iter([_on_disk(source, (source.name,))]), title), notes
    else:
        try:
            archive = zipfile.ZipFile(source)
        except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
            raise CardkitError(
                f"{source} is not a zip, or was cut off. Download it again, or give a folder."
            ) from None
        with archive:
            yield _parcels(source, _in_zip(archive, notes), title), notes


def _is_litter(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")


def _on_disk(path: Path, parts: tuple[str, ...]) -> File:
    facts = path.stat()
    read = partial(files.read_bytes, path, min(facts.st_size, MAX_BYTES))
    return File(tuple(map(_printable, parts)), facts.st_size, facts.st_mtime, read)


def _printable(name: str) -> str:
    with suppress(UnicodeError):  # under an ASCII locale, names arrive undecoded
        name = name.encode(errors="surrogateescape").decode()
    return one_line(unicodedata.normalize("NFC", name))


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


def _in_zip(archive: zipfile.ZipFile, notes: list[str]) -> Iterator[File]:
    # Nothing is ever unpacked under the name that the zip gives it.
    for entry in archive.infolist():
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
            yield File(parts, entry.file_size, time, partial(_unzip, archive, entry))


def _unzip(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.file_size > MAX_BYTES:
        raise CardkitError(f"It unpacks to over {MAX_BYTES:,} bytes.")
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # Only these two can be unpacked a piece at a time, whatever size the zip claims.
        raise CardkitError("It is packed in an unusual way. Unzip it, and mark the folder.")
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)
    except Exception:  # zipfile has no one error for a damaged entry
        raise CardkitError("It is damaged in the zip, or needs a password.") from None


def _stem(name: str) -> str:
    return re.sub(r"(?i)\.ipynb.*$|\.[a-z]{1,4}$", "", name)


def _label(parts: tuple[str, ...], title: str) -> str:
    """Whose a file is, by its folder or else by what its name has besides the notebook's title."""
    if len(parts) > 1:
        return COPY.sub("", parts[0])
    stem = COPY.sub("", _stem(parts[0]))
    return re.sub(rf"(?i)(^|[-_ .]+){re.escape(title)}(-\d\d?$|$|[-_ .]+)", " ", stem).strip()


def _parcels(source: Path, found: Iterator[File], title: str) -> list[Parcel]:
    every = list(islice(found, MAX_FILES + 1))
    if len(every) > MAX_FILES:
        raise CardkitError(f"{source} holds over {MAX_FILES:,} files. Is it the right one?")
    depth = 0
    while _wrapped([file.parts[depth:] for file in every], title):
        depth += 1
    parcels: dict[tuple[str, str], Parcel] = {}
    for file in sorted(every, key=str):
        parts, file.name = file.parts[depth:], file.parts[-1]
        canvas = CANVAS.fullmatch(parts[0])
        if moodle := next(filter(None, map(MOODLE.fullmatch, parts)), None):
            name, account = moodle["name"].replace("_", " ").strip(), moodle["id"]
            clue = Student(name or account, name)
            if moodle.string == file.name:
                file.name = moodle["file"]
        elif canvas and canvas["name"] != title:
            account = canvas["id"]
            clue = Student(account, canvas["name"], {"canvas": account})
            file.upload, file.late = int(canvas["upload"] or 0), bool(canvas["late"])
            if len(parts) == 1:
                file.name = canvas["file"] or file.name
        else:
            label, account = _label(parts, title), ""
            clue = Student(label, label, {"label": label}) if label else Student(str(file))
        parcels.setdefault((account, clue.id), Parcel(clue, account)).files.append(file)
    if not any(file.is_notebook for file in every):
        raise CardkitError(f"There are no notebooks in {source}. Is it the right download?")
    return list(parcels.values())


def _wrapped(paths: list[tuple[str, ...]], title: str) -> bool:
    """Is everything inside one folder, which is not one student's own?"""
    if len({parts[0] for parts in paths}) != 1 or any(len(parts) < 2 for parts in paths):
        return False
    if MOODLE.fullmatch(paths[0][0]):
        return False
    inner = {_label(parts[1:], title) for parts in paths if ".ipynb" in parts[-1].lower()}
    named = any(scheme.fullmatch(parts[1]) for parts in paths for scheme in (CANVAS, MOODLE))
    return named or len(inner - {"", title}) > 1
