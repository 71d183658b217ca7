"""The record of what `cardkit assign` handed out, kept beside the solutions notebook."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from cardkit import files
from cardkit.errors import CardkitError
from cardkit.teaching.marking.roster import Student, student_key

FORMAT = 1
MAX_BYTES = 50_000_000


@dataclass
class Copy:
    """What one student was given."""

    id: str
    name: str
    ids: dict[str, str]
    values: dict[str, str]  # the option of each `check.vary`
    checks: dict[str, str]  # a digest of each question's, as first handed out
    folder: str  # where it was written, as seen from the solutions notebook
    feedback: bool
    hints: bool
    url: str  # of the site from which it installs cardkit, if any

    @property
    def student(self) -> Student:
        return Student(self.id, self.name, self.ids)


@dataclass
class Assignment:
    path: Path
    copies: dict[str, Copy]  # by `student_key`, the latest last

    @staticmethod
    def of(solutions: Path) -> "Assignment":
        """The record for a solutions notebook. It is empty until that has been assigned."""
        path = solutions.with_name(f"{solutions.stem}.assigned.json")
        if not path.exists():
            return Assignment(path, {})
        text = files.read_text(path, MAX_BYTES)
        try:
            saved = json.loads(text)
            if saved["format"] <= FORMAT:
                copies = [Copy(**copy) for copy in saved["copies"]]
                for copy in copies:  # joining fails on anything but text
                    "".join([copy.name, *(copy.ids | copy.values | copy.checks).values()])
                return Assignment(path, {student_key(copy.id): copy for copy in copies})
        except (ValueError, LookupError, TypeError, RecursionError):
            raise CardkitError(
                f"{path} is damaged. It says who got which version: put back a copy of it or, if "
                "you have not changed any `check.vary` since you assigned the work, delete it."
            ) from None
        raise CardkitError(f"A newer cardkit wrote {path}. Upgrade cardkit to use it.")

    def copy_for(self, student: str | None) -> Copy | None:
        return None if student is None else self.copies.get(student_key(student))

    def withholds(self, flag: str) -> bool:
        """Was anyone's copy made without "feedback", or without "hints"?"""
        return not all(getattr(copy, flag) for copy in self.copies.values())

    def save(self) -> None:
        saved = {"format": FORMAT, "copies": [asdict(copy) for copy in self.copies.values()]}
        files.write(self.path, json.dumps(saved, indent=1) + "\n")
