"""Reading and writing users' files, so that nothing is lost and every failure is explained."""

import codecs
import os
import secrets
from contextlib import suppress
from itertools import count
from pathlib import Path

from cardkit.errors import CardkitError, did_you_mean

FilePath = str | os.PathLike[str]


def shipped(name: str) -> Path:
    """A file or folder of the course, such as "notebooks": in the wheel, or else the checkout."""
    package = Path(__file__).parent
    return (package / "course" if (package / "course").is_dir() else package.parent) / name


def predictions_of(notebook: Path) -> Path:
    """Where the predictions that were made in a notebook are kept."""
    return notebook.parent / "saved" / "predictions" / f"{notebook.stem}.json"


def read_bytes(path: FilePath, limit: int) -> bytes:
    """The contents of a file of at most `limit` bytes."""
    path = Path(path).expanduser()
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        near = did_you_mean(path.name, (other.name for other in path.parent.glob("*")))
        raise CardkitError(f"There is no file {path}.{near or ' Check its name.'}") from None
    except OSError as error:
        raise CardkitError(f"Cannot read {path}: {error.strerror}. Choose another file.") from None
    except ValueError:
        raise _unspellable(path) from None
    if len(data) > limit:
        raise CardkitError(f"{path} is over the limit of {limit:,} bytes. Is it the right file?")
    return data


def read_text(path: FilePath, limit: int) -> str:
    """The text of a file, in whichever encoding an editor or a spreadsheet saved it."""
    data = read_bytes(path, limit)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-le" if data[0] else "utf-16-be", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def write(path: FilePath, content: str | bytes) -> None:
    """Write a whole file or, if that fails, leave what was there. Text is written as UTF-8."""
    path = Path(path).expanduser()
    draft = path.parent / f".cardkit-{secrets.token_hex(6)}.tmp"
    data = content.encode() if isinstance(content, str) else content
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise CardkitError(
            f"Cannot write {path}: {error.strerror}. Nothing was changed. "
            "Close it if another program has it open, or choose a folder that you may write to "
            "and that has room."
        ) from None
    except ValueError:
        raise _unspellable(path) from None
    finally:
        with suppress(OSError, ValueError):
            draft.unlink()


def _unspellable(path: Path) -> CardkitError:
    return CardkitError(
        f"This system cannot name a file {str(path)!r}. Use plain letters and digits, or set "
        "the environment variable PYTHONUTF8 to 1."
    )


def keep_old(path: FilePath) -> Path:
    """Copy a file that is about to be replaced to a free name beside it, such as a.old-1.txt."""
    path = Path(path).expanduser()
    names = (path.with_name(f"{path.stem}.old-{n}{path.suffix}") for n in count(1))
    copy = next(name for name in names if not name.exists())
    write(copy, read_bytes(path, path.stat().st_size))
    return copy


def set_aside(path: Path) -> Path:
    """Take a file out of use without losing it. Gives its new name."""
    copy = keep_old(path)
    path.unlink()
    return copy


def write_keeping_old(path: FilePath, content: str | bytes) -> None:
    """Write a file. If a different one is there already, keep that under another name."""
    path, data = Path(path).expanduser(), content.encode() if isinstance(content, str) else content
    if path.is_file() and read_bytes(path, path.stat().st_size) != data:
        keep_old(path)
    write(path, data)
