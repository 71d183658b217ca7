"""For a student alone: how far they have come."""

from dataclasses import dataclass
from pathlib import Path

from cardkit import files
from cardkit.errors import CardkitError, counted
from cardkit.markup import joined, table, tag
from cardkit.teaching import notebooks
from cardkit.teaching.authoring import build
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
