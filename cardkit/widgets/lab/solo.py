"""One student against a secret rule. An Investigation keeps the record, and page.py draws it."""

from typing import Any

from cardkit import files
from cardkit.card import Card, Hand
from cardkit.chance import Seed
from cardkit.errors import CardkitError
from cardkit.induction import Learner, Puzzle, Rule, handin
from cardkit.induction.lab import quiz
from cardkit.induction.lab.debrief import Debrief
from cardkit.induction.lab.evidence import Conjecture, Play
from cardkit.induction.lab.investigation import Investigation
from cardkit.induction.lab.plays_and_guesses import CALLS, MAX_WORDS
from cardkit.induction.language.lines_and_masks import Cards
from cardkit.induction.learner import Candidates, Chance, read_error
from cardkit.induction.puzzle import guessed_rule
from cardkit.induction.rule import RuleLike
from cardkit.inputs import one_line
from cardkit.widgets.lab import page, parts
from cardkit.widgets.lab.base import LabPanel


def discover(
    rule: RuleLike = "easy",
    *,
    seed: Seed | None = None,
    starter: Card | str | None = None,
    hand: int | None = None,
    coach: bool = False,
    candidates: Candidates | None = None,
    resume: files.FilePath | None = None,
    error: Chance = 0,
) -> "Lab":
    """Work out a secret rule, given as a level, a puzzle code, a name, text or a function.

    With `hand=12` you play from a hand and not from all 52 cards. `candidates` is a short list of
    rules (or a dict of priors) for the coach to weigh. `resume` is a saved text or its file.
    With `error=0.1` the dealer slips: each verdict is wrong with that chance.

    >>> lab = discover("alternate-colors", starter="5S")
    >>> lab.play("9H"), lab.play("2D")
    (True, False)
    >>> lab.guess("card.red == last.black").correct, lab.solved
    (True, True)
    """
    saved = None
    if resume is not None:
        saved = Investigation.read(resume, Puzzle(rule, seed) if callable(rule) else None)
    error = read_error(error) or (saved.error if saved else 0)
    record = Investigation(
        rule, seed=seed, starter=starter, hand=hand, candidates=candidates, error=error
    )
    if saved:
        _check_dealer(saved, error)
        saved.prior, record = record.prior, saved
    # `asked` names the saved games. With no error it must stay as it is, or old ones are lost.
    asked = (rule, seed, starter, hand, resume, candidates is None)
    return Lab(record, coach, (*asked, error) if error else asked)


def _check_dealer(saved: Investigation, error: float) -> None:
    if saved.error != error:
        raise CardkitError(
            f"That game's dealer slips with chance {saved.error:g}, and this lab's with {error:g}. "
            f"Open it in a lab made with error={saved.error:g}."
        )


class Lab(LabPanel):
    title = "Rule lab"
    guarded = frozenset({"card", "call", "test", "hint", "new_line", "again", "example", "strike"})

    questions: list[Play]  # still to be called, in a test

    def __init__(self, record: Investigation, coach: bool, asked: tuple[Any, ...]) -> None:
        super().__init__("lab", ".txt", *asked)
        self.coaching, self.shading = coach, "chance"
        self._begin(record)
        self.refresh()

    # What a notebook reads.

    @property
    def plays(self) -> tuple[Play, ...]:
        """Each card tried, as (line, card, right)."""
        return self.record.plays

    @property
    def conjectures(self) -> tuple[Conjecture, ...]:
        return self.record.conjectures

    @property
    def line(self) -> Hand:
        return self.record.line

    @property
    def hand(self) -> Hand:
        """The cards that may be tried."""
        return self.record.hand

    @property
    def solved(self) -> bool:
        return self.record.solved

    @property
    def rule(self) -> Rule | None:
        """The secret rule, once it has been found or given up."""
        return self.record.rule

    @property
    def slips(self) -> tuple[int, ...] | None:
        """The plays, counted from 1, whose verdicts were wrong. None until the puzzle is over."""
        return self.record.slips

    @property
    def learner(self) -> Learner:
        """A learner that has seen the same evidence."""
        return self.record.learner

    def debrief(self) -> Debrief:
        return self.record.debrief()

    def text(self) -> str:
        """The plays, the log and the debrief, to hand in or to resume."""
        return self.record.text()

    def save(self, path: files.FilePath) -> None:
        self.record.save(path)

    # Playing from Python.

    def play(self, card: Card | str) -> bool:
        """Try one card. True for "Right"."""
        right = self.record.play(card)
        self.changed()
        return right

    def play_each(self, cards: Cards) -> None:
        """Try these cards one after another."""
        try:
            self.record.play_each(cards)
        finally:
            self.changed()

    def conjecture(self, idea: RuleLike) -> Conjecture:
        """Log an idea, as a rule or in words."""
        entry = self.record.conjecture(idea)
        self.changed()
        return entry

    def guess(self, rule: RuleLike) -> Conjecture:
        """State the rule. The answer is in `.correct` and `.status`."""
        entry = self.record.guess(rule)
        self.changed()
        return entry

    def counterexample(self) -> Play:
        """A card on which the latest wrong guess fails."""
        play = self.record.counterexample()
        self.changed()
        return play

    def give_up(self) -> Rule:
        rule = self.record.give_up()
        self.changed()
        return rule

    # Actions.

    def do_card(self, card: str) -> None:
        self.record.play(card)
        self.earlier = ""
        self.moved()

    def do_test(self, _: str) -> None:
        likely = [rule for rule, _ in self.learner.best(12)]
        questions = quiz.questions(self.record, likely)
        self.record.begin_test()
        self.moved()
        self.questions, self.drawer = questions, ""

    def do_call(self, said: str) -> None:
        if self.questions:
            (line, card, _), *rest = self.questions
            called = self.record.call(line, card, said == "right")
            self.moved()
            self.questions = rest if called and self.record.calls < CALLS else []

    def do_stop(self, _: str) -> None:
        self.moved()

    def do_guess(self, _: str) -> None:
        rule = guessed_rule(self.stated())
        if self.record.steps[-1:] != [("guess", rule.text)]:  # Enter pressed twice is one guess
            self.record.guess(rule)
        self.moved()
        self.drawer = "" if self.record.is_over else self.drawer

    def do_conjecture(self, _: str) -> None:
        self.record.conjecture(self.stated())
        self.moved()

    def do_note(self, _: str) -> None:
        # The field is renamed for each entry, which empties it and drops a second Enter.
        if (words := self.form.get(f"idea{len(self.conjectures)}")) is not None:
            self.record.conjecture(words)
            self.moved()

    def do_strike(self, number: str) -> None:
        self.record.strike(int(number))
        self.moved()

    def do_example(self, _: str) -> None:
        self.record.counterexample()
        self.moved()

    def do_hint(self, _: str) -> None:
        self.record.hint()
        self.moved()

    def do_new_line(self, _: str) -> None:
        self.record.new_line()
        self.drawer = ""
        self.moved()

    def do_give_up(self, _: str) -> None:
        self.record.give_up()
        self.drawer = ""
        self.moved()

    def do_again(self, level: str) -> None:
        record = self.record
        while record.puzzle.rule == self.record.puzzle.rule:
            record = Investigation(level, hand=record.hand_size, error=record.error)
        record.name = self.record.name
        self._switch(record)

    def do_coach(self, _: str) -> None:
        self.coaching = not self.coaching

    def do_shading(self, shading: str) -> None:
        self.shading = shading

    def do_sign(self, name: str) -> None:
        self.record.name = one_line(name)[:MAX_WORDS]

    def do_open(self, _: str) -> None:
        self._switch(self._read(str(self.form.get("pasted", ""))))

    def moved(self) -> None:
        super().moved()
        self.questions = []

    def _begin(self, record: Investigation) -> None:
        self.record, self.drawer = record, ""
        self.draft = {}
        self.moved()

    def _switch(self, record: Investigation) -> None:
        self.autosave.start()
        self.earlier, self.coaching = "", False
        self._begin(record)

    def _read(self, text: str) -> Investigation:
        puzzle = self.record.puzzle
        record = handin.read(text, None if puzzle.rule.text else puzzle)
        _check_dealer(record, self.record.error)
        if record.puzzle.rule == puzzle.rule:
            record.prior = self.record.prior
        return record

    def restore(self, text: str) -> None:
        self._begin(self._read(text))

    def saved_text(self) -> str:
        done = any(verb != "coach" for verb, _ in self.record.steps)
        return handin.as_text(self.record) if done else ""

    def page(self) -> Any:
        if self.coaching:
            self.record.use_coach()
        drawn, self.say = page.draw(self)
        return drawn

    def still(self) -> str:
        status = f"Find the secret rule. {self.record.result} {self.record.dealer}".strip()
        return parts.picture(status, self.plays, self.line)
