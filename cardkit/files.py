"""Reading and writing users' files, so that nothing is lost and every failure is explained."""

import math
import os
import secrets
from contextlib import suppress
from itertools import count
from pathlib import Path

from cardkit.errors import CardkitError, did_you_mean

FilePath = str | os.PathLike[str]
ENCODINGS = [  # Unicode's, and Windows's code pages
    *("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp874", "cp932", "gbk", "cp949"),
    *("cp950", *(f"cp{page}" for page in range(1250, 1259))),
]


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
    return decoded(read_bytes(path, limit), path)[0]


def decoded(data: bytes, path: FilePath) -> tuple[str, str]:
    """The text of someone's file, and the encoding in which to write it back."""
    from charset_normalizer import from_bytes

    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    if not readings:
        raise CardkitError(f"{path} is not text. Save it again, as UTF-8.")
    # A short list of names is too little to tell by, so the commonest two encodings go first.
    best = max(
        readings,
        key=lambda one: [
            name in one.could_be_from_charset and "\0" not in str(one)
            for name in ("utf_8", "cp1252")
        ],
    )
    return str(best), "utf_8_sig" if best.bom and best.encoding == "utf_8" else best.encoding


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
