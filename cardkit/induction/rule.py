"""A secret rule: which cards may follow a line."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

from cardkit.card import Card, Hand
from cardkit.errors import CardkitError, quoted
from cardkit.induction.analysis.comparison import Comparison, Counterexample, compare
from cardkit.induction.analysis.grid_picture import Grid
from cardkit.induction.english.sentences import describe
from cardkit.induction.language.lines_and_masks import Cards, as_card, as_line, cards_in
from cardkit.induction.language.syntax import EXAMPLE
from cardkit.induction.language.text_or_function import FunctionJudge, Judge, TextJudge, text_judge
from cardkit.induction.names_and_codes import text_meant
from cardkit.markup import Html, joined, tag

if TYPE_CHECKING:
    from cardkit.induction.analysis.difficulty import Advice


class HoldsRule:
    """What may be given in place of its rule, as a Puzzle may."""

    rule: Rule


class Rule:
    """Says whether a card may follow a line: the accepted cards so far, starter first.

    >>> rule = Rule.parse("card.colour != last.colour")
    >>> rule("10D JS", "4H"), rule.text
    (True, 'card.color != last.color')
    >>> rule.counterexample("card.red == last.black") is None
    True
    """

    __slots__ = ("judge", "text")
    judge: Judge  # gives the verdicts, on cards that have been read already
    text: str | None  # None for a Python function

    def __new__(cls, rule: RuleLike) -> Rule:
        return Rule.of(rule)

    @staticmethod
    def judged_by(judge: Judge) -> Rule:
        rule = object.__new__(Rule)
        object.__setattr__(rule, "judge", judge)
        object.__setattr__(rule, "text", judge.text)
        return rule

    @staticmethod
    def parse(text: str) -> Rule:
        """Read a rule written in the rule language."""
        if not isinstance(text, str):
            raise CardkitError(f"Write the rule as text, such as {EXAMPLE!r}, not {quoted(text)}.")
        return Rule.judged_by(text_judge(text))

    @staticmethod
    def of(rule: RuleLike) -> Rule:
        """The rule meant by a library name, rule text, a puzzle or its code, or a function."""
        if isinstance(rule, Rule):
            return rule
        if isinstance(rule, HoldsRule):
            return rule.rule
        if isinstance(rule, str):
            return Rule.parse(text_meant(rule))
        if callable(rule):
            return Rule.judged_by(FunctionJudge(rule))
        raise CardkitError(
            f"{quoted(rule)} is not a rule. Give a name from the library, a puzzle code, "
            f"text such as {EXAMPLE!r}, or a function of (line, card)."
        )

    def __call__(self, line: Cards, card: Card | str) -> bool:
        return self.judge.allows(as_line(line), as_card(card))

    def allowed(self, line: Cards) -> Hand:
        """Those of the 52 cards that may follow the line."""
        return Hand(cards_in(self.mask(line)))

    def mask(self, line: Cards) -> int:
        """The allowed cards as the bits of one number: bit `card.index` for each."""
        return self.judge.mask(as_line(line))

    def describe(self) -> str:
        """The rule in plain English."""
        judge = self.judge
        return describe(judge.tree) if isinstance(judge, TextJudge) else str(judge)

    def compare(self, other: RuleLike) -> Comparison:
        """Compare by meaning, on the lines that this rule (the secret) can produce."""
        return compare(self.judge, Rule.of(other).judge)

    def counterexample(self, other: RuleLike) -> Counterexample | None:
        """A shortest (line, card) on which the rules differ, or None if none is found."""
        return self.compare(other).counterexample

    def advice(self) -> Advice:
        """What a dealer should know: the share of cards allowed, dead ends and difficulty."""
        # Difficulty is measured by the learner, which is made of rules, so it loads later.
        from cardkit.induction.analysis.difficulty import Advice

        return Advice.of(self)

    def grid(self, before: Cards | None = None) -> Grid:
        """A picture of which card may follow which, given the cards before the last if any."""
        return Grid.of(self.judge, None if before is None else as_line(before))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rule):
            return NotImplemented
        return self.judge.source == other.judge.source

    def __hash__(self) -> int:
        source = self.judge.source
        return hash(source if isinstance(source, Hashable) else type(source))

    def __reduce__(self) -> tuple[Any, ...]:
        return Rule.of if self.text is None else Rule.parse, (self.judge.source,)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("A rule cannot be changed. Make another with Rule.parse(text).")

    __delattr__ = __setattr__

    def __str__(self) -> str:
        return self.text or self.describe()

    def __repr__(self) -> str:
        judge = self.judge
        return f"Rule({judge.name if isinstance(judge, FunctionJudge) else repr(self.text)})"

    def _repr_html_(self) -> str:
        code = [Html("<br>"), tag("code", self.text)] if self.text else []
        try:
            picture = Html(self.grid()._repr_html_())
        except CardkitError as error:
            picture = tag("pre", error)
        return joined(tag("p.tex2jax_ignore", tag("b", self.describe()), code), picture)


RuleLike: TypeAlias = Rule | HoldsRule | str | Callable[[Hand, Card], object]
