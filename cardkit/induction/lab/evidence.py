"""Plays, and the conjectures that they refute."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from cardkit import chance
from cardkit.card import PACK, Card, Hand
from cardkit.errors import CardkitError, counted, listed
from cardkit.induction.rule import Rule
from cardkit.induction.rule_library import library

SEARCHED = "A search found no difference from the secret rule, though that is not a proof."


class Play(NamedTuple):
    """May this card follow that line? A learner takes it as `learner.observe(*play)`."""

    line: Hand
    card: Card
    right: bool

    @property
    def line_after(self) -> Hand:
        return Hand((*self.line, self.card)) if self.right else self.line


@dataclass(frozen=True)
class Conjecture:
    """An entry in the log."""

    text: str
    rule: Rule | None  # None if it is in the student's own words
    after: int  # how many plays had been made
    refutation: Play | None = None
    refuted_by: int | None = None  # that play's number, from 1; None if the dealer showed it
    correct: bool | None = None  # the dealer's answer, if it was stated as a guess
    exact: bool = True  # False if a guess was accepted because a search found no difference
    doubts: tuple[int, ...] = ()  # plays that disagree with it, if the dealer may have slipped

    @property
    def standing(self) -> bool:
        return self.refutation is None and self.correct is not False

    @property
    def status(self) -> str:
        if self.refutation is None and self.doubts and not self.correct:
            start = "not the rule, and" if self.correct is False else "not ruled out, but"
            return f"{start} it disagrees with {numbered(self.doubts)}"
        if self.refutation is None:
            wrong = "not the rule, though it fits all the evidence"
            return {None: "still standing", True: "the rule", False: wrong}[self.correct]
        line, card, right = self.refutation
        by = f"play {self.refuted_by}" if self.refuted_by else "the dealer's example"
        return f"refuted by {by}: {card} after {line[-1]} was {verdict(right)}"

    def tested(self, play: Play, number: int | None = None, error: float = 0) -> "Conjecture":
        """The entry after one more play, or after a dealer's example, which has no number."""
        if self.rule and not self.refutation and refutes(play, self.rule):
            return self.missed(play, number, error)
        return self

    def missed(self, play: Play, number: int | None, error: float) -> "Conjecture":
        if error and number:  # a play may have been a slip, but an example never is
            return replace(self, doubts=tuple(sorted({*self.doubts, number})))
        return replace(self, refutation=play, refuted_by=number)

    def __repr__(self) -> str:
        return f"<{self.text}: {self.status}>"


def verdict(right: bool) -> str:
    return "Right" if right else "Wrong"


def numbered(plays: Sequence[int]) -> str:
    """Some plays by their numbers, or just how many if the list would be long.

    >>> numbered([3]), numbered([3, 7]), numbered(range(1, 21))
    ('play 3', 'plays 3 and 7', '20 plays')
    """
    if not 0 < len(plays) <= 8:
        return counted(len(plays), "play")
    return f"{'plays' if len(plays) > 1 else 'play'} {listed(plays)}"


def only_like_a_name(idea: object) -> bool:
    """Whether these are ordinary words, which a rule of the library happens to be called.

    >>> [only_like_a_name(idea) for idea in ("neighbors", "Change suit", "change-suit")]
    [True, True, False]
    """
    return idea in library and not (idea in library.names and "-" in str(idea))


def refutes(play: Play, rule: Rule) -> bool:
    try:
        return rule(play.line, play.card) != play.right
    except CardkitError:
        return True  # it gave no verdict, and the secret rule did


def opening_card(rule: Rule, seed: chance.Seed, number: int) -> Card:
    """A starter that some card may follow."""
    for card in chance.shuffled(PACK, chance.generator(seed, "starter", number)):
        if rule.mask((card,)):
            return card
    raise CardkitError("This rule lets no card follow any starter. Choose another rule.")
