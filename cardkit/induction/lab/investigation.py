"""A student's plays and guesses, with a coach, a debrief and a text to hand in."""

import re
from functools import cached_property
from pathlib import Path

from cardkit import files
from cardkit.errors import CardkitError, quoted
from cardkit.induction.lab.coach_analysis import Coach
from cardkit.induction.lab.debrief import Debrief
from cardkit.induction.lab.handin_text import MAX_SIZE, START, as_text, replayed
from cardkit.induction.lab.plays_and_guesses import Record
from cardkit.induction.learner import Learner
from cardkit.induction.rule import RuleLike

_FILE_NAME = re.compile(r"[^\[\n\0][^\n\0]{0,250}")  # one short line, and not an [entry]


class Investigation(Record):
    """The record that the lab keeps. It needs no widget, and it grows as it is played.

    >>> record = Investigation("alternate-colors", starter="5S")
    >>> record.play("9H")
    True
    >>> record.conjecture("card.red")
    <card.red: still standing>
    >>> record.play_each("2D 2C")
    >>> record.conjectures
    (<card.red: refuted by play 2: 2♦ after 9♥ was Wrong>,)
    """

    @cached_property
    def coach(self) -> Coach:
        return Coach(self, self.prior or Learner(error=self.error))

    @property
    def learner(self) -> Learner:
        """A learner that has seen the same evidence."""
        return self.coach.learner

    def debrief(self) -> Debrief:
        """Which experiments were good ones."""
        return self.coach.debrief() if self.plays else Debrief((), None, self.result, self.dealer)

    def text(self) -> str:
        """The plays, the log and the debrief, to hand in or to resume."""
        return as_text(self, self.debrief().remarks())

    def save(self, path: files.FilePath) -> None:
        """Write `text()` to a file. One that is there already is kept under another name."""
        files.write_keeping_old(path, self.text())

    @staticmethod
    def read(saved: files.FilePath, rule: RuleLike | None = None) -> "Investigation":
        """The record in a saved text, or in a file. A secret that was a function is `rule`."""
        if not isinstance(saved, str | Path):
            raise CardkitError(f"Give the saved text or the name of its file, not {quoted(saved)}.")
        if isinstance(saved, Path) or (_FILE_NAME.fullmatch(saved) and START not in saved):
            saved = files.read_text(saved, MAX_SIZE)
        return replayed(saved, rule, Investigation)

    def __repr__(self) -> str:
        return f"<Investigation: {self.result}>"
