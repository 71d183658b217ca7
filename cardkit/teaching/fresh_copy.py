"""`cardkit fresh`: a notebook as it was before anyone worked in it."""

import subprocess
from contextlib import suppress
from pathlib import Path

from cardkit import files
from cardkit.errors import CardkitError, did_you_mean
from cardkit.teaching import notebooks
from cardkit.teaching.authoring import build
from cardkit.teaching.authoring.worksheet import Worksheet
from cardkit.teaching.course_copy import usual_folder

RELOAD = (
    "If it is open in JupyterLab, choose File > Reload Notebook from Disk, "
    "and then Kernel > Restart Kernel."
)


def fresh(notebook: files.FilePath) -> None:
    """Put a new copy of a notebook of the course in its place, and keep the old one beside it."""
    found = [(path, _original(path.resolve())) for path in meant(notebook)]
    changed = [(path, new) for path, new in found if not path.exists() or _bytes(path) != new]
    if len(changed) > 1:
        either = " or ".join(f"{path.parent.name}/{path.stem}" for path, _ in changed)
        raise CardkitError(f"You have worked in both. Say which: {either}.")
    path, original = (changed or found)[0]
    if (predictions := files.predictions_of(path)).exists():
        print(f"Its predictions are cleared, and kept in {files.set_aside(predictions)}.")
    if not changed:
        print(f"{path} is as new already.")
        return
    kept = f" Your old one is {files.keep_old(path)}." if path.exists() else ""
    files.write(path, original)
    print(f"{path} is new again.{kept}\n{RELOAD}")


def meant(notebook: files.FilePath) -> list[Path]:
    """The notebooks that a name may stand for: "04" is both a lesson and its exercises."""
    path = Path(notebook).expanduser()
    folders = [path.parent]
    if not path.parent.is_dir() and (usual_folder() / path).parent.is_dir():
        folders = [usual_folder() / path.parent]  # typed just outside the course
    elif path.parent == Path() and Path.cwd().name not in notebooks.PARTS:
        folders = [usual_folder() / "notebooks", usual_folder() / "exercises"]
    found = []
    name = path.name.removesuffix(".ipynb")
    for folder in folders:
        part = folder.resolve().name
        if part not in notebooks.PARTS:
            raise CardkitError(
                f"Give the notebook with its folder, such as exercises/{name} or notebooks/{name}."
            )
        places = [folder, folder / build.ORIGINALS, files.shipped(part)]
        if part == "exercises":
            places.append(folder.resolve().parent / "solutions")
        stems = sorted({other.stem for place in places for other in build.notebooks_in(place)})
        numbered = [stem for stem in stems if stem.split("-")[0] == name.zfill(2)]
        found += [folder / f"{stem}.ipynb" for stem in ([name] if name in stems else numbered)]
    return found or [folders[0] / f"{name}.ipynb"]


def _bytes(path: Path) -> bytes:
    return files.read_bytes(path, path.stat().st_size)


def _original(path: Path) -> bytes:
    part, student = path.parent.name, None
    with suppress(CardkitError):
        student = notebooks.about(notebooks.read(path)).get("student")
    if student is not None:
        raise CardkitError(f"{path.name} is your own version. Ask your instructor for a new copy.")
    solutions, shipped = path.parents[1] / "solutions" / path.name, files.shipped(part) / path.name
    if part == "exercises" and solutions.exists():
        try:
            return notebooks.dumps(build.students_copy(Worksheet.read(solutions))).encode()
        except CardkitError:
            if not shipped.exists():
                raise
    for place in path.parent, shipped.parent:
        if (kept := place / build.ORIGINALS / path.name).exists():
            return _bytes(kept)
    if shipped.exists() and shipped.resolve() != path:
        return _bytes(shipped)
    with suppress(OSError, subprocess.CalledProcessError):
        command = ["git", "show", f"HEAD:./{path.name}"]
        return subprocess.run(command, cwd=path.parent, capture_output=True, check=True).stdout
    others = (other.name for other in build.notebooks_in(files.shipped(part)))
    near = "" if path.exists() else did_you_mean(path.name, others)
    raise CardkitError(
        f"There is no original of {part}/{path.name}, in cardkit or in git, so nothing was changed."
        + (near or " Download it again from where you got it.")
    )
