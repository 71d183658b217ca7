"""What the lab's three shared states have in common: each is saved, and offers to resume."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import Any

from cardkit import files
from cardkit.errors import CardkitError
from cardkit.induction import Puzzle, Rule
from cardkit.induction.handin import MAX_SIZE
from cardkit.induction.lab.plays_and_guesses import MAX_STEPS
from cardkit.screens.autosave import Autosave
from cardkit.screens.shared_state import SharedState

VERSION = 1  # of the JSON that the reverse game and the referee save


class Resumable(SharedState, ABC):
    def __init__(self, kind: str, suffix: str, *asked: object) -> None:
        super().__init__()
        self.clicked = False  # whether a person has moved, and not just a lesson's code
        # The same call finds the same files, and their names give nothing away.
        digest = sha256(ascii([_known_as(each) for each in asked]).encode()).hexdigest()
        self.autosave = Autosave(f"{kind}-{digest[:8]}", suffix)
        self.earlier = self.autosave.latest(MAX_SIZE)  # the text that is on offer

    @abstractmethod
    def saved_text(self) -> str:
        """All that has been done; empty if there is nothing to lose."""

    @abstractmethod
    def restore(self, text: str) -> None:
        """Go on from a saved text, or else refuse it and change nothing."""

    def save(self) -> None:
        # Plays made by a lesson's code are not saved: they would hide the student's own.
        if self.clicked and (text := self.saved_text()) and self.autosave.write(text):
            self.changed()

    def answer_offer(self, resume: object) -> None:
        text, self.earlier = self.earlier, ""
        with self.redrawing(*self.viewers):
            if resume and text:
                self.restore(text)
                self.autosave.start()

    def reopen(self, name: str) -> None:
        for path in self.autosave.earlier_files():
            if path.name == name:
                self.earlier = files.read_text(path, MAX_SIZE)
                self.answer_offer(resume=True)


def check_room(steps: int) -> None:
    if steps >= MAX_STEPS:
        raise CardkitError(f"This game is full, at {MAX_STEPS:,} steps. Start another.")


def as_json(kind: str, **facts: Any) -> str:
    return json.dumps({"cardkit": kind, "version": VERSION, **facts})


@contextmanager
def reading(kind: str, text: str) -> Iterator[dict[str, Any]]:
    """The facts that `as_json` wrote. Whatever goes wrong in using them is the file's fault."""
    try:
        facts = json.loads(text)
        if (facts["cardkit"], facts["version"]) != (kind, VERSION):
            raise CardkitError("It is of another kind, or from a newer cardkit.")
        if len(facts["steps"]) > MAX_STEPS:
            raise CardkitError(f"It has over {MAX_STEPS:,} steps.")
        yield facts
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        cause = error if isinstance(error, CardkitError) else "It is cut off or has been changed."
        raise CardkitError(f"The saved game cannot be resumed. {cause} Start afresh.") from None


def _known_as(asked: object) -> object:
    if isinstance(asked, Rule | Puzzle):
        return str(asked)
    return getattr(asked, "__qualname__", "a function") if callable(asked) else asked
