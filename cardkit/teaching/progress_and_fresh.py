"""For a student alone: how far they have come, and a fresh copy of a broken notebook."""

import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from cardkit import files
from cardkit.errors import CardkitError, counted, did_you_mean
from cardkit.markup import joined, table, tag
from cardkit.teaching import notebooks
from cardkit.teaching.authoring import build
from cardkit.teaching.authoring.worksheet import Worksheet
from cardkit.teaching.checks import feedback
from cardkit.teaching.checks.feedback import PASSING
from cardkit.teaching.course_copy import usual_folder


@dataclass(frozen=True, repr=False)
class Progress:
    """The status of each question, by notebook and name. None for a notebook that is damaged."""

    notebooks: dict[str, dict[str, str] | None]

    @property
    def done(self) -> int:
        return sum(_done(found or {}) for found in self.notebooks.values())

    @property
    def total(self) -> int:
        return sum(len(found or {}) for found in self.notebooks.values())

    def _summary(self) -> str:
        if not self.notebooks:
            return "There are no exercises here. Go to your course, or start it with: cardkit lab"
        return f"{self.done} of {counted(self.total, 'question')} done, as last run and saved."

    @staticmethod
    def _score(found: dict[str, str] | None) -> str:
        if found is None:
            return "cannot be read: try `cardkit fresh`"
        return f"{_done(found)} of {len(found)}"

    def __repr__(self) -> str:
        width = max(map(len, self.notebooks), default=0)
        rows = [
            f"{name:{width}}  {self._score(found):>8}  "
            + "".join(feedback.LOOKS[status][0] for status in (found or {}).values())
            for name, found in self.notebooks.items()
        ]
        return "\n".join([*map(str.rstrip, rows), self._summary()])

    def _repr_html_(self) -> str:
        rows = []
        for name, found in self.notebooks.items():
            signs = feedback.marks(list((found or {}).items()), named=False)
            row = name, feedback.marked_up(self._score(found)), signs
            rows.append([tag("div", cell, style="text-align:left") for cell in row])
        return joined(tag("p", tag("b", self._summary())), table((), rows))


def progress(folder: files.FilePath | None = None) -> Progress:
    """How far you have come, read from the checks saved in your exercise notebooks."""
    course = usual_folder() if folder is None else Path(folder).expanduser()
    if not (course / "exercises").is_dir() and folder is not None:
        raise CardkitError(f"{course} has no exercises folder. Give the folder of your course.")
    found = {path.stem: _statuses(path) for path in build.notebooks_in(course / "exercises")}
    return Progress({name: statuses for name, statuses in found.items() if statuses != {}})


def _done(statuses: dict[str, str]) -> int:
    return sum(status in PASSING for status in statuses.values())


def _statuses(path: Path) -> dict[str, str] | None:
    try:
        notebook = notebooks.read(path)
        names = notebooks.about(notebook).get("questions", ())
        statuses = dict.fromkeys(map(str, names), "blank")
        # If a check stands in two cells, the one that was run last counts.
        for cell in sorted(notebook["cells"], key=lambda cell: cell.get("execution_count") or 0):
            for output in cell.get("outputs", ()):
                facts = output.get("metadata", {}).get("cardkit", {})
                if facts.get("question") in statuses and facts.get("status") in feedback.LOOKS:
                    statuses[facts["question"]] = facts["status"]
    except (CardkitError, TypeError, AttributeError):
        return None
    return statuses


def fresh(notebook: files.FilePath) -> None:
    """Put a new copy of a notebook of the course in its place, and keep the old one beside it."""
    path = Path(notebook).expanduser()
    path = path if path.suffix == ".ipynb" else Path(f"{path}.ipynb")
    if not path.parent.is_dir() and (usual_folder() / path).parent.is_dir():
        path = usual_folder() / path  # typed where `cardkit lab` was, just outside the course
    if path.resolve().parent.name not in notebooks.PARTS:
        raise CardkitError(
            f"Give the notebook with its folder, such as exercises/{path.name} or "
            f"notebooks/{path.name}."
        )
    original = _original(path.resolve())
    if (predictions := files.predictions_of(path)).exists():
        print(f"Its predictions are cleared, and kept in {files.set_aside(predictions)}.")
    if path.exists() and files.read_bytes(path, path.stat().st_size) == original:
        print(f"{path} is as new already.")
        return
    kept = f" Your old one is {files.keep_old(path)}." if path.exists() else ""
    files.write(path, original)
    print(f"{path} is new again.{kept}")
    print("If it is open in JupyterLab, choose File > Reload Notebook from Disk.")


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
    if shipped.exists() and shipped.resolve() != path:
        return shipped.read_bytes()
    # In a checkout, the student has been working in the original itself.
    with suppress(OSError, subprocess.CalledProcessError):
        command = ["git", "show", f"HEAD:./{path.name}"]
        return subprocess.run(command, cwd=path.parent, capture_output=True, check=True).stdout
    others = (other.name for other in build.notebooks_in(files.shipped(part)))
    near = "" if path.exists() else did_you_mean(path.name, others)
    raise CardkitError(
        f"There is no original of {part}/{path.name}, in cardkit or in git, so nothing was changed."
        + (near or " Download it again from where you got it.")
    )
