"""A student, or a team, against a secret rule. An Investigation keeps the record."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from cardkit.errors import CardkitError
from cardkit.induction import Rule, handin
from cardkit.induction.lab import quiz
from cardkit.induction.lab.debrief import Debrief
from cardkit.induction.lab.evidence import Play
from cardkit.induction.lab.investigation import Investigation
from cardkit.induction.lab.plays_and_guesses import CALLS, DEBRIEFED, MAX_WORDS
from cardkit.induction.puzzle import guessed_rule
from cardkit.inputs import one_line
from cardkit.screens.saving_and_resuming import Resumable

T = TypeVar("T")


class SharedSolo(Resumable):
    def __init__(
        self,
        record: Investigation,
        coach: bool = False,
        asked: Sequence[Any] = (),
        drawn: bool = False,
    ) -> None:
        """`drawn` says that running the cell again gives another rule."""
        super().__init__("lab", asked, ".txt", handin.MAX_SIZE)
        self._drawn = drawn
        self.original = record  # of the puzzle that was asked for, whichever is on show
        self._original_file = self.file
        self._begin(record, coach)
        self.look_for_earlier()

    @property
    def is_over(self) -> bool:
        return self.record.is_over

    def moved(self, questions: Sequence[Play] = ()) -> None:
        self.questions = list(questions)  # still to be called; any other step ends a test
        super().moved()

    def take(self, step: Callable[..., T], *details: Any) -> T:
        """Take one of the record's own steps, as in `take(Investigation.play, "9H")`."""
        result = step(self.record, *details)
        self.moved()
        return result

    def guess(self, stated: Rule | str) -> None:
        rule = guessed_rule(stated)
        if self.record.steps[-1:] != [("guess", rule.text)]:  # Enter pressed twice is one guess
            self.record.guess(rule)
        self.moved()

    def begin_test(self) -> None:
        self.record.begin_test()
        self._go_on_with_test()

    def _go_on_with_test(self) -> None:
        """The same record always gets the same questions, so they need not be saved."""
        likely = [rule for rule, _ in self.record.learner.best(12)]
        self.moved(quiz.questions(self.record, likely)[self.record.calls :])

    def call(self, right: bool) -> None:
        if self.questions:
            (line, card, _), *rest = self.questions
            called = self.record.call(line, card, right)
            self.moved(rest if called and self.record.calls < CALLS else ())

    def set_coach(self, on: bool) -> None:
        """The coach is on for the whole team or for nobody, since the record tells of it."""
        self.coaching = on
        if on:
            self.record.use_coach()
        self.changed()

    def debrief(self) -> Debrief:
        """Which experiments were good ones. Before the end that is help, and the record says so."""
        if self.record.plays:
            self.record.use_coach(DEBRIEFED)
            self.changed()
        return self.record.debrief()

    def sign(self, name: str) -> None:
        self.record.name = one_line(name)[:MAX_WORDS]
        self.changed()

    def another_puzzle(self, level: str) -> None:
        record = self.record
        while record.puzzle.rule in (self.record.puzzle.rule, self.original.puzzle.rule):
            record = Investigation(level, hand=record.hand_size, error=record.error)
        record.name = self.record.name
        self._switch(record)

    def back_to_original(self) -> None:
        self.use_file(self._original_file)
        self._begin(self.original, coach=False)

    def open_text(self, text: str) -> None:
        self._switch(self._read(text))

    def restore(self, text: str) -> None:
        self._begin(self._read(text), self.coaching)

    def saved_text(self) -> str:
        return handin.as_text(self.record)

    def write(self, text: str) -> None:
        if self.record is self.original:
            self._original_file = self.file
        super().write(text)

    def about(self, text: str) -> tuple[str, bool]:
        record = self._replayed(text)
        whose = f"{record.name}'s" if record.name else "Your"
        return f"{whose} puzzle, with starter {record.starter}. {record.result}", record.is_over

    def _switch(self, record: Investigation) -> None:
        self.start_file()
        self._begin(record, coach=False)

    def _begin(self, record: Investigation, coach: bool) -> None:
        with self.redrawing():
            self.record = record
            if self._is_original(record):
                self.original = record
            self.set_coach(coach)
            self.started()
            if record.is_in_a_test:
                self._go_on_with_test()

    def _is_original(self, record: Investigation) -> bool:
        """Until it is tried, a rule drawn by chance gives way to the one that is resumed."""
        if self._drawn and not (self.original.plays or self.original.conjectures):
            return True
        return record.puzzle.rule == self.original.puzzle.rule

    def _replayed(self, text: str) -> Investigation:
        puzzle = self.original.puzzle
        return handin.read(text, None if puzzle.rule.text else puzzle)

    def _read(self, text: str) -> Investigation:
        record = self._replayed(text)
        check_dealer(record, self.record.error)
        if self._is_original(record):
            record.prior = self.original.prior
        return record


def check_dealer(saved: Investigation, error: float) -> None:
    if saved.error != error:
        raise CardkitError(
            f"That game's dealer slips with chance {saved.error:g}, and this lab's with {error:g}. "
            f"Open it in a lab made with error={saved.error:g}."
        )
