"""What a learner makes of an investigation: which experiments were good ones."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

from cardkit.card import PACK, Card
from cardkit.errors import counted
from cardkit.induction.evidence import Play, refutes, verdict
from cardkit.induction.learner import Learner
from cardkit.induction.rule import Rule

if TYPE_CHECKING:
    from cardkit.induction.investigation import Investigation

SURE = 0.9  # the probability at which the evidence has singled a rule out
HEADS = ("Play", "Card", "Verdict", "Expected", "Bits", "Best card", "Its bits")
Candidates = Iterable[Any] | Mapping[Any, Any] | None


class Experiment(NamedTuple):
    """One play, judged by what was known before its verdict."""

    number: int
    card: Card
    right: bool
    chance: float  # of "Right", by the learner
    bits: float  # that its verdict could be expected to give
    best_card: Card  # of those that could have been played
    best_bits: float
    expected: bool  # to be right: by the latest conjecture standing, or else by the learner
    by_conjecture: bool
    uncertainty: float  # the bits left afterwards

    def cells(self) -> tuple[object, ...]:
        expected = verdict(self.expected) + " (your rule)" * self.by_conjecture
        start = self.number, self.card, verdict(self.right), expected
        return *start, f"{self.bits:.2f}", self.best_card, f"{self.best_bits:.2f}"


@dataclass(frozen=True, repr=False)
class Debrief:
    """The plays up to the end of the puzzle, and what they add up to."""

    experiments: tuple[Experiment, ...]
    singled_out: int | None  # the play after which a learner was first sure of the secret rule
    result: str

    @property
    def bits(self) -> float:
        return sum(each.bits for each in self.experiments)

    @property
    def best_bits(self) -> float:
        return sum(each.best_bits for each in self.experiments)

    @property
    def confirming(self) -> int:
        """How many of the cards were expected to be right."""
        return sum(each.expected for each in self.experiments)

    def sentences(self) -> list[str]:
        if not (plays := len(self.experiments)):
            return ["No cards have been tried, so there is nothing to look back on."]
        singled = f"The evidence singled the rule out at play {self.singled_out}."
        own = sum(each.by_conjecture for each in self.experiments)
        judge = "your log" if own == plays else "your log or the coach" if own else "the coach"
        return [
            self.result,
            f"Your cards were worth {self.bits:.1f} bits of information. "
            f"The best card at each turn was worth {self.best_bits:.1f} in all.",
            f"Going by {judge}, {self.confirming} of your {counted(plays, 'card')} "
            "could be expected to be Right."
            + " A card that should be Wrong tests an idea too."
            * (self.confirming > 0.7 * plays),
            "The evidence has not singled the rule out." if self.singled_out is None else singled,
        ]

    def remarks(self) -> list[str]:
        """All of it, as lines for a saved text."""
        return self.sentences() + [
            f"Play {e.number}: {e.bits:.2f} bits (best {e.best_bits:.2f}, with {e.best_card}), "
            f"expected {verdict(e.expected)}"
            for e in self.experiments
        ]

    def __repr__(self) -> str:
        return "\n".join(self.sentences())

    def _repr_html_(self) -> str:
        def row(tag: str, cells: Iterable[object]) -> str:
            return f"<tr>{''.join(f'<{tag}>{cell}</{tag}>' for cell in cells)}</tr>"

        rows = "".join(row("td", each.cells()) for each in self.experiments)
        table = f"<table><thead>{row('th', HEADS)}</thead><tbody>{rows}</tbody></table>"
        return "".join(f"<p>{escape(s)}</p>" for s in self.sentences()) + table * bool(rows)


class Coach:
    """A learner that follows an investigation. It looks at each verdict once, when asked to."""

    def __init__(self, record: Investigation, prior: Learner) -> None:
        self.record = record
        self._learner = prior
        self._examples = 0
        self._experiments: list[Experiment] = []
        self._uncertainty = [self._learner.uncertainty()]
        self._singled_out: int | None = None
        self._same: dict[Rule, bool] = {}

    @property
    def learner(self) -> Learner:
        """A learner that has seen all the evidence."""
        self._catch_up()
        return self._learner

    @property
    def uncertainty(self) -> list[float]:
        """In bits: at the start, and after each play."""
        self._catch_up()
        return self._uncertainty

    def debrief(self) -> Debrief:
        self._catch_up()
        end, at = self.record.ended_at, self._singled_out
        if end is not None and at is not None and at > end:
            at = None
        return Debrief(tuple(self._experiments[:end]), at, self.record.result)

    def _catch_up(self) -> None:
        plays, shown = self.record.plays, self.record.shown
        while True:
            done = len(self._experiments)
            if self._examples < len(shown) and shown[self._examples][0] <= done:
                play = shown[self._examples][1]
                self._learner = self._learner.observe(*play)
                self._examples += 1
                self._uncertainty[-1] = self._learner.uncertainty()
            elif done < len(plays):
                play = plays[done]
                self._experiments.append(self._observe(done + 1, play))
                self._uncertainty.append(self._experiments[-1].uncertainty)
            else:
                return
            if self._singled_out is None and self._sure(play):
                self._singled_out = len(self._experiments)

    def _observe(self, number: int, play: Play) -> Experiment:
        chance = self._learner.chances(play.line)[play.card]
        bits = self._learner.information(play.line)
        best = max((play.card, *self.record.hands[number - 1]), key=lambda c: round(bits[c], 9))
        held = self._held(number)
        expected = play.right != refutes(play, held) if held else chance > 0.5
        self._learner = self._learner.observe(*play)
        asked = chance, bits[play.card], best, bits[best], expected, held is not None
        return Experiment(number, play.card, play.right, *asked, self._learner.uncertainty())

    def _held(self, number: int) -> Rule | None:
        """The latest rule in the log that was still standing when this play was made."""
        for entry in reversed(self.record.conjectures):
            if entry.rule and entry.after < number and entry.correct is not False:
                examples = [play for after, play in self.record.shown if after < number]
                if (entry.refuted_by or number) >= number and entry.refutation not in examples:
                    return entry.rule
        return None

    def _sure(self, play: Play) -> bool:
        secret, learner = self.record.puzzle.rule, self._learner
        line = play.line + [play.card] * play.right
        chances, allowed = learner.chances(line), secret.mask(line)
        # Far quicker than asking for the best rule, and it usually settles the matter.
        if any(abs(chances[c] - (allowed >> c.index & 1)) > 1 - SURE + 1e-9 for c in PACK):
            return False
        for rule, probability in learner.best(1):
            if probability >= SURE and rule not in self._same:
                self._same[rule] = secret.compare(rule).same
            return probability >= SURE and self._same[rule]
        return False
