"""Whether two rules mean the same, however they are worded."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from cardkit.card import Card, Hand
from cardkit.errors import counted
from cardkit.induction.analysis.line_search import find_line
from cardkit.induction.language.lines_and_masks import cards_in
from cardkit.induction.language.text_or_function import Judge, TextJudge


class Counterexample(NamedTuple):
    line: Hand
    card: Card


@dataclass(frozen=True)
class Comparison:
    """The verdict on a guess at a secret rule. It is true if no difference was found."""

    counterexample: Counterexample | None
    exact: bool  # proved: they are the same, or no counterexample is shorter
    right: bool | None = None  # the secret rule's verdict on the counterexample
    covered: int = 0  # after a search: they agree on every line up to this length

    @property
    def same(self) -> bool:
        return self.counterexample is None

    def __bool__(self) -> bool:
        return self.same

    def __str__(self) -> str:
        if self.counterexample:
            line, card = self.counterexample
            first, second = ("allows", "refuses") if self.right else ("refuses", "allows")
            text = f"After {line}, the rule {first} {card} but the guess {second} it."
            return text if self.exact else f"{text} A search found this, so a shorter may exist."
        if self.exact:
            return "They are the same rule."
        return (
            f"A search found no difference. They agree on every line of up to "
            f"{counted(self.covered, 'card')} and on a sample of others, which is not a proof."
        )

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


def compare(secret: Judge, guess: Judge) -> Comparison:
    if isinstance(secret, TextJudge) and isinstance(guess, TextJudge) and secret.tree == guess.tree:
        return Comparison(None, exact=True)
    line, exact, covered = find_line(secret, lambda line, mask: mask != guess.mask(line), [guess])
    if line is None:
        return Comparison(None, exact, covered=covered)
    card = cards_in(secret.mask(line) ^ guess.mask(line))[0]
    return Comparison(Counterexample(Hand(line), card), exact, secret.allows(line, card), covered)
