"""`cardkit lab`: a copy of the course to work in, and JupyterLab on its first notebook."""

import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from cardkit import files
from cardkit.errors import CardkitError, counted
from cardkit.teaching.authoring.build import notebooks_in
from cardkit.teaching.manifest import Manifest, digest_of

START = "notebooks/00-start-here.ipynb"
USUAL_FOLDER = "cardkit-course"
ORIGINS = ".cardkit-course.json"  # what each file was when it was copied in
LITTER = re.compile(r"(^|/)(\.|__pycache__/|saved/)|\.old-\d|\.assigned\.json$")
# The two plugins that ask the network for news and for extensions.
PLUGINS_OFF = ("apputils-extension:announcements", "extensionmanager-extension")


def usual_folder() -> Path:
    """Where the course is if nobody says: here, just above, in the checkout, or in a new folder."""
    here, shipped = Path.cwd(), files.shipped("")
    for folder in here, here.parent:
        if (folder / START).exists() or is_own_course(folder):
            return folder
    return shipped if (shipped / "pyproject.toml").exists() else here / USUAL_FOLDER


def is_own_course(folder: Path) -> bool:
    """Does this folder hold an instructor's own lessons, and not a copy of ours?"""
    lessons = {path.name for path in notebooks_in(folder / "notebooks")}
    ours = {path.name for path in notebooks_in(files.shipped("notebooks"))}
    solved = {path.name for path in notebooks_in(folder / "solutions")}
    return bool(lessons & solved - ours) and not (folder / START).exists()


def course_files(course: Path, solutions: bool) -> dict[str, Path]:
    """The files that a student gets, by their paths in the course."""
    found: dict[str, Path] = {}
    for part in ["notebooks", "exercises", "docs"] + (["solutions"] if solutions else []):
        found |= {f"{part}/{name}": path for name, path in files_in(course / part).items()}
    return found


def files_in(folder: Path) -> dict[str, Path]:
    """The files under a folder by relative name, but none that is hidden, private or left over."""
    found = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    return {
        name: path for name, path in found.items() if path.is_file() and not LITTER.search(name)
    }


def copy_course(folder: files.FilePath, *, solutions: bool = False) -> list[Path]:
    """Copy in the files of the course that the folder lacks. Gives those that were copied."""
    folder, copied = Path(folder).expanduser(), []
    origins = Manifest(folder, ORIGINS)
    with suppress(CardkitError):  # it only saves `update` from copying files aside
        origins.load()
    for name, source in course_files(files.shipped(""), solutions).items():
        if not os.path.lexists(folder / name):
            files.write(folder / name, source.read_bytes())
            origins.digests[name] = {digest_of(source)}
            copied.append(folder / name)
    if copied:
        origins.save()
    return copied


def settings(start: str) -> dict[str, object]:
    """Jupyter's configuration files, by name. Flags on the command line win over them."""
    url = f"/lab/tree/{quote(start)}"
    return {
        "jupyter_server_config.json": {"ServerApp": {"ip": "127.0.0.1", "allow_root": True}},
        "jupyter_lab_config.json": {
            "LabApp": {
                "default_url": url,
                "news_url": None,
                "extension_manager": "readonly",
                "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
            }
        },
        "labconfig/page_config.json": {
            "disabledExtensions": {f"@jupyterlab/{name}": True for name in PLUGINS_OFF}
        },
        "labconfig/default_setting_overrides.json": {
            "@jupyterlab/docmanager-extension:plugin": {
                "defaultViewers": {"markdown": "Markdown Preview"}
            }
        },
    }


def open_lab(folder: Path | None, solutions: bool, flags: Sequence[str]) -> None:
    """Run JupyterLab until it is stopped."""
    from jupyterlab.labapp import LabApp

    folder = (folder or usual_folder()).resolve()
    start = START
    if is_own_course(folder):
        start = f"notebooks/{notebooks_in(folder / 'notebooks')[0].name}"
    elif copied := copy_course(folder, solutions=solutions):
        print(f"Copied {counted(len(copied), 'file')} of the course to {folder}.")
    print(f"Your work is kept in {folder}. Press Ctrl+C twice to stop.", flush=True)
    with TemporaryDirectory(prefix="cardkit-") as config:
        for name, content in settings(start).items():
            files.write(Path(config, name), json.dumps(content))
        others = filter(None, [os.environ.get("JUPYTER_CONFIG_PATH")])
        os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join([config, *others])
        os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")  # the kernel that has cardkit
        os.chdir(folder)
        LabApp.launch_instance(list(flags))  # type: ignore[no-untyped-call]
