"""`discover`, `be_dealer` and `referee`: the rule lab's three screens, in a notebook."""

from __future__ import annotations

from collections.abc import Iterable

from cardkit import files
from cardkit.card import Card
from cardkit.chance import Seed, as_seed
from cardkit.induction import Puzzle, Rule
from cardkit.induction.lab.evidence import Conjecture, Play
from cardkit.induction.lab.investigation import Investigation
from cardkit.induction.language.lines_and_masks import Cards
from cardkit.induction.learner import Candidates, Chance, read_error
from cardkit.induction.names_and_codes import level_meant
from cardkit.induction.rule import RuleLike
from cardkit.screens.lab.referee_viewer import RefereeViewer
from cardkit.screens.lab.reverse_viewer import ReverseViewer
from cardkit.screens.lab.shared_referee import SharedReferee
from cardkit.screens.lab.shared_reverse import SharedReverse
from cardkit.screens.lab.shared_solo import SharedSolo, check_dealer
from cardkit.screens.lab.solo_viewer import SoloViewer
from cardkit.widgets.transport import ScreenWidget, forwarded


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
) -> Lab:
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
        check_dealer(saved, error)
        saved.prior, record = record.prior, saved
    # `asked` names the saved games. With no error it must stay as it is, or old ones are lost.
    asked = (rule, seed, starter, hand, resume, candidates is None)
    drawn = seed is None and level_meant(rule) is not None
    return Lab(SoloViewer(SharedSolo(record, coach, (*asked, error) if error else asked, drawn)))


class Lab(ScreenWidget):
    shared: SharedSolo

    for_class = forwarded("shared")
    record = forwarded("shared.record")
    original = forwarded("shared.original", "The record of this cell's puzzle, even after another.")
    plays = forwarded("record.plays", "Each card tried, as (line, card, right).")
    conjectures = forwarded("record.conjectures")
    line = forwarded("record.line")
    hand = forwarded("record.hand", "The cards that may be tried.")
    solved = forwarded("record.solved")
    rule = forwarded("record.rule", "The secret rule, once it has been found or given up.")
    slips = forwarded("record.slips", "The plays whose verdicts were wrong, once it is over.")
    learner = forwarded("record.learner", "A learner that has seen the same evidence.")
    debrief = forwarded("shared.debrief")
    text = forwarded("record.text")
    save = forwarded("record.save")

    def play(self, card: Card | str) -> bool:
        """Try one card. True for "Right"."""
        return self.shared.take(Investigation.play, card)

    def play_each(self, cards: Cards) -> None:
        """Try these cards one after another."""
        try:
            self.record.play_each(cards)
        finally:
            self.shared.moved()

    def conjecture(self, idea: RuleLike) -> Conjecture:
        """Log an idea, as a rule or in words."""
        return self.shared.take(Investigation.conjecture, idea)

    def guess(self, rule: RuleLike) -> Conjecture:
        """State the rule. The answer is in `.correct` and `.status`."""
        return self.shared.take(Investigation.guess, rule)

    def counterexample(self) -> Play:
        """A card on which the latest wrong guess fails."""
        return self.shared.take(Investigation.counterexample)

    def give_up(self) -> Rule:
        return self.shared.take(Investigation.give_up)


def be_dealer(
    rule: RuleLike | None = None,
    *,
    seed: Seed = 0,
    starter: Card | str | None = None,
) -> Reverse:
    """Think of a rule, and answer Right or Wrong until the machine guesses it.

    A rule that is written down catches your slips and can answer for you. The machine never
    reads it.

    >>> game = be_dealer("card.color != last.color")
    >>> game.finish()
    >>> print(game.found.compare("alternate-colors"))
    They are the same rule.
    """
    written = None if rule is None else Rule.of(rule)
    return Reverse(ReverseViewer(SharedReverse(written, as_seed(seed), starter)))


class Reverse(ScreenWidget):
    rule = forwarded("shared.rule", "Your rule, if you have written it down.")
    seed = forwarded("shared.seed")
    card = forwarded("shared.card", "The card that the machine asks about.")
    guess = forwarded("shared.guess", "The rule that it asks about instead, if any.")
    plays = forwarded("shared.now.plays", "Each card that it tried, as (line, card, right).")
    learner = forwarded("shared.now.learner")
    found = forwarded("shared.now.found", "Its guess, once you have accepted it.")
    stuck = forwarded("shared.now.stuck", "Whether it is asking you to show it a card.")
    show = forwarded("shared.ask_about")
    answer = forwarded("shared.answer")
    finish = forwarded("shared.finish")


def referee(
    rule: RuleLike = "easy",
    teams: int | str | Iterable[str] = 4,
    *,
    seed: Seed | None = None,
    starter: Card | str | None = None,
) -> Referee:
    """Referee a class. Give the rule as a code or a level, since the cell may be on the screen.

    With no `starter`, the first card entered is the one that you turned up.

    >>> game = referee("alternate-colors", ["Owls", "Foxes"], starter="5S")
    >>> game.play("9H 2C"), game.play("3C")
    (True, False)
    >>> game.scores
    {'Owls': 2, 'Foxes': 0}
    """
    return Referee(RefereeViewer(SharedReferee(rule, teams, seed, starter)))


class Referee(ScreenWidget):
    teams = forwarded("shared.teams")
    turn = forwarded("shared.turn", "The team to play, counted from 0.")
    scores = forwarded("shared.scores")
    plays = forwarded("shared.now.plays", "Each play, as (line, cards, right).")
    rule = forwarded("shared.rule", "The secret rule, once it has been found or shown.")
    peek = forwarded("shared.peek")
    play = forwarded("shared.play")
