"""Wheels packed from what is installed, so that a site runs the very code that built it."""

import re
from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib import metadata
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from cardkit import files
from cardkit.errors import CardkitError
from cardkit.teaching.course_copy import files_in

TAGS = b"Wheel-Version: 1.0\nGenerator: cardkit\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def cardkit_wheel(to: Path, course: Path) -> Path:
    """cardkit, with this course where `files.shipped` looks for one."""
    package = files_in(Path(files.__file__).parent)
    content = {f"cardkit/{n}": p for n, p in package.items() if not n.startswith("course/")}
    content |= {f"cardkit/course/{name}": path for name, path in files_in(course).items()}
    return _pack("cardkit", content, to)


def pure_wheel(name: str, to: Path) -> Path:
    """An installed package, without its scripts, data folders and compiled shortcuts."""
    left_out = re.compile(r"^\.\.|\.dist-info/|\.(pyc|so|pyd)$")
    found = {file.as_posix(): Path(file.locate()) for file in _installed(name)}
    return _pack(name, {n: path for n, path in found.items() if not left_out.search(n)}, to)


def _installed(name: str) -> list[metadata.PackagePath]:
    found = metadata.files(name) or []
    if not any(file.name == "METADATA" for file in found):
        raise CardkitError(
            f"{name} was not installed from a wheel, so it cannot be packed for the site. "
            "Install cardkit with pip or uv, in a new virtual environment."
        )
    return found


def _pack(name: str, sources: dict[str, Path], to: Path) -> Path:
    stem = f"{name.replace('-', '_')}-{metadata.version(name)}"
    content = {inside: path.read_bytes() for inside, path in sources.items()}
    for file in _installed(name):
        if kept := re.search(r"\.dist-info/(METADATA|entry_points.txt|licenses/.*)", str(file)):
            content[f"{stem}.dist-info/{kept[1]}"] = file.read_binary()
    content[f"{stem}.dist-info/WHEEL"] = TAGS
    record = "".join(
        f'"{inside}",sha256={urlsafe_b64encode(sha256(data).digest()).decode()[:-1]},{len(data)}\n'
        for inside, data in content.items()
    )
    content[f"{stem}.dist-info/RECORD"] = f"{record}{stem}.dist-info/RECORD,,\n".encode()
    to.mkdir(parents=True, exist_ok=True)
    with ZipFile(wheel := to / f"{stem}-py3-none-any.whl", "w") as archive:
        for inside, data in content.items():
            archive.writestr(ZipInfo(inside), data, ZIP_DEFLATED)  # undated, so builds agree
    return wheel
