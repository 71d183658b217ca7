"""A puzzle: a secret rule, and the deal to go with it."""

import warnings
from dataclasses import dataclass
from difflib import get_close_matches

from cardkit.chance import Seed, as_seed, generator
from cardkit.errors import CardkitError, unknown
from cardkit.induction.analysis.difficulty import why_unplayable
from cardkit.induction.names_and_codes import LEVELS, level_meant, read_code
from cardkit.induction.puzzle_codes import encode, is_code
from cardkit.induction.rule import HoldsRule, Rule, RuleLike
from cardkit.induction.rule_library import library
from cardkit.markup import joined, tag


@dataclass(frozen=True, init=False, repr=False)
class Puzzle(HoldsRule):
    """A secret rule, and the seed of a deal if everyone is to get the same cards.

    >>> code = Puzzle("by-suit", seed=7).code
    >>> Puzzle.parse(code.lower()) == Puzzle("by-suit", seed=7)
    True
    """

    rule: Rule
    seed: Seed | None

    def __init__(self, rule: RuleLike, seed: Seed | None = None) -> None:
        if seed is None and isinstance(rule, str) and is_code(rule):
            rule = Puzzle.parse(rule)
        if seed is None and isinstance(rule, Puzzle):
            seed = rule.seed
        object.__setattr__(self, "rule", Rule.of(rule))
        object.__setattr__(self, "seed", None if seed is None else as_seed(seed))

    @property
    def warning(self) -> str | None:
        """Why the rule cannot be played, if so. It gives nothing of the rule away but that."""
        reason = None if library.entry(self.rule) else why_unplayable(self.rule)
        return reason and f"Check this puzzle before you share it: {reason}"

    @property
    def code(self) -> str:
        """The code, for its maker, who is warned of an unplayable rule. `str` gives it quietly."""
        code = self._code()
        if warning := self.warning:
            warnings.warn(warning, stacklevel=2)
        return code

    def _code(self) -> str:
        if self.rule.text is None:
            raise CardkitError(
                "A puzzle code cannot hold a Python function. Write the rule as text, "
                "such as 'card.color != last.color'."
            )
        entry = library.entry(self.rule)
        return encode(entry.number if entry else self.rule.text, self.seed)

    @staticmethod
    def parse(code: str) -> "Puzzle":
        """Read a code, in any case and spacing, with O for 0 and I or L for 1."""
        text, seed = read_code(code)
        return Puzzle(Rule.parse(text), seed)

    def __repr__(self) -> str:
        # Never the rule: this may be on a projector.
        return f"Puzzle({self._code()!r})" if self.rule.text else "Puzzle(<a Python function>)"

    def __str__(self) -> str:
        return self._code() if self.rule.text else repr(self)

    def _repr_html_(self) -> str:
        warning = self.rule.text and self.warning
        return joined(tag("pre", repr(self)), warning and tag("p", tag("b", warning)))


def puzzle_of(rule: RuleLike, seed: Seed | None = None) -> Puzzle:
    """The puzzle meant by a rule, a code or a level."""
    if level := level_meant(rule):
        # A small seed keeps the code short.
        seed = int(as_seed(None)) % 4000 if seed is None else as_seed(seed)
        rule = library.pick(level, generator(seed, "rule"))
    elif isinstance(rule, str) and get_close_matches(rule.strip().lower()[:100], LEVELS, 1, 0.75):
        raise unknown("level", rule, LEVELS)
    return Puzzle(rule, seed)


def guessed_rule(guess: RuleLike) -> Rule:
    """The rule meant by a guess. A code will not do, or the puzzle's own would win."""
    if isinstance(guess, Puzzle) or (isinstance(guess, str) and is_code(guess)):
        raise CardkitError("That is a puzzle's code. State the rule itself.")
    return Rule.parse(guess) if isinstance(guess, str) and guess not in library else Rule.of(guess)
