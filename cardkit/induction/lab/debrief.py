"""Looking back on an investigation: which experiments were good ones."""

from dataclasses import dataclass
from typing import NamedTuple

from cardkit.card import Card
from cardkit.errors import counted
from cardkit.induction.lab.evidence import verdict
from cardkit.markup import joined, table, tag

HEADS = ("Play", "Card", "Verdict", "Expected", "Bits", "Best card", "Its bits")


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
        expected = verdict(self.expected) + (" (your rule)" if self.by_conjecture else "")
        start = self.number, self.card, verdict(self.right), expected
        return *start, f"{self.bits:.2f}", self.best_card, f"{self.best_bits:.2f}"


@dataclass(frozen=True, repr=False)
class Debrief:
    """The plays up to the end of the puzzle, and what they add up to."""

    experiments: tuple[Experiment, ...]
    singled_out: int | None  # the play after which a learner was first sure of the secret rule
    result: str
    dealer: str = ""  # a sentence about slips, if the dealer makes any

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

    def sentences(self, bits_first: bool = False) -> list[str]:
        if not (plays := len(self.experiments)):
            return ["No cards have been tried, so there is nothing to look back on."]
        singled = f"The evidence singled the rule out at play {self.singled_out}."
        own = sum(each.by_conjecture for each in self.experiments)
        judge = "your log or the coach" if own else "the coach"
        if own == plays:
            judge = "your log"
        tip = " A card that should be Wrong tests an idea too."
        bits = (
            f"Your cards were worth {self.bits:.1f} bits of information. "
            f"The best card at each turn was worth {self.best_bits:.1f} in all."
        )
        plain = [
            f"Going by {judge}, {self.confirming} of your {counted(plays, 'card')} "
            f"could be expected to be Right.{tip if self.confirming > 0.7 * plays else ''}",
            "The evidence has not singled the rule out." if self.singled_out is None else singled,
        ]
        ending = filter(None, [self.result, self.dealer])
        return [*ending, bits, *plain] if bits_first else [*ending, *plain, bits]

    def remarks(self) -> list[str]:
        """All of it, as lines for a saved text, in the order that those have always had."""
        return self.sentences(bits_first=True) + [
            f"Play {e.number}: {e.bits:.2f} bits (best {e.best_bits:.2f}, with {e.best_card}), "
            f"expected {verdict(e.expected)}"
            for e in self.experiments
        ]

    def __repr__(self) -> str:
        return "\n".join(self.sentences())

    def _repr_html_(self) -> str:
        text = joined(tag("p", sentence) for sentence in self.sentences())
        rows = [each.cells() for each in self.experiments]
        return joined(text, table(HEADS, rows)) if rows else text
