"""A secret rule: which cards may follow a line."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import lru_cache
from html import escape
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

from cardkit.card import Card, Hand
from cardkit.errors import CardkitError, quoted
from cardkit.induction.analysis.comparison import Comparison, Counterexample, compare
from cardkit.induction.analysis.difficulty import Advice
from cardkit.induction.analysis.grid_picture import Grid
from cardkit.induction.english.sentences import describe
from cardkit.induction.language.lines_and_masks import Cards, as_card, as_line, cards_in
from cardkit.induction.language.reader import read
from cardkit.induction.language.syntax import EXAMPLE
from cardkit.induction.language.text_or_function import FunctionJudge, Judge, TextJudge

if TYPE_CHECKING:
    from cardkit.induction.puzzle import Puzzle

RuleLike: TypeAlias = "Rule | Puzzle | str | Callable[[Hand, Card], object]"


class Rule:
    """Says whether a card may follow a line: the accepted cards so far, starter first.

    >>> rule = Rule.parse("card.colour != last.colour")
    >>> rule("10D JS", "4H"), rule.text
    (True, 'card.color != last.color')
    >>> rule.counterexample("card.red == last.black") is None
    True
    """

    __slots__ = ("_judge", "text")
    _judge: Judge
    text: str | None  # None for a Python function

    def __new__(cls, rule: RuleLike) -> Rule:
        return Rule.of(rule)

    @staticmethod
    def parse(text: str) -> Rule:
        """Read a rule written in the rule language."""
        if not isinstance(text, str):
            raise CardkitError(f"Write the rule as text, such as {EXAMPLE!r}, not {quoted(text)}.")
        return _parse(text)

    @staticmethod
    def of(rule: RuleLike) -> Rule:
        """The rule meant by a library name, rule text, a puzzle or its code, or a function."""
        from cardkit.induction.names_and_codes import (
            rule_of,  # the library is made of rules: it loads later
        )

        if isinstance(rule, Rule):
            return rule
        return _make(FunctionJudge(rule), None) if callable(rule) else rule_of(rule)

    def __call__(self, line: Cards, card: Card | str) -> bool:
        return self._judge.allows(as_line(line), as_card(card))

    def allowed(self, line: Cards) -> Hand:
        """Those of the 52 cards that may follow the line."""
        return Hand(cards_in(self.mask(line)))

    def mask(self, line: Cards) -> int:
        """The allowed cards as the bits of one number: bit `card.index` for each."""
        return self._judge.mask(as_line(line))

    def describe(self) -> str:
        """The rule in plain English."""
        judge = self._judge
        return describe(judge.tree) if isinstance(judge, TextJudge) else str(judge)

    def compare(self, other: RuleLike) -> Comparison:
        """Compare by meaning, on the lines that this rule (the secret) can produce."""
        return compare(self._judge, Rule.of(other)._judge)

    def counterexample(self, other: RuleLike) -> Counterexample | None:
        """A shortest (line, card) on which the rules differ, or None if none is found."""
        return self.compare(other).counterexample

    def advice(self) -> Advice:
        """What a dealer should know: the share of cards allowed, dead ends and difficulty."""
        return Advice.of(self, self._judge)

    def grid(self, before: Cards | None = None) -> Grid:
        """A picture of which card may follow which, given the cards before the last if any."""
        return Grid.of(self._judge, None if before is None else as_line(before))

    def _identity(self) -> Hashable:
        return self._judge.function if isinstance(self._judge, FunctionJudge) else self.text

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, Rule) else NotImplemented

    def __hash__(self) -> int:
        identity = self._identity()
        return hash(identity if isinstance(identity, Hashable) else type(identity))

    def __reduce__(self) -> tuple[Any, ...]:
        return Rule.of if self.text is None else Rule.parse, (self._identity(),)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("A rule cannot be changed. Make another with Rule.parse(text).")

    __delattr__ = __setattr__

    def __str__(self) -> str:
        return self.text or self.describe()

    def __repr__(self) -> str:
        judge = self._judge
        return f"Rule({judge.name if isinstance(judge, FunctionJudge) else repr(self.text)})"

    def _repr_html_(self) -> str:
        code = f"<br><code>{escape(self.text)}</code>" if self.text else ""
        try:
            picture = self.grid()._repr_html_()
        except CardkitError as error:
            picture = f"<pre>{escape(str(error))}</pre>"
        return f'<p class="tex2jax_ignore"><b>{escape(self.describe())}</b>{code}</p>{picture}'


def _make(judge: Judge, text: str | None) -> Rule:
    rule = object.__new__(Rule)
    object.__setattr__(rule, "_judge", judge)
    object.__setattr__(rule, "text", text)
    return rule


@lru_cache(maxsize=512)
def _parse(text: str) -> Rule:
    tree = read(text)
    return _make(TextJudge(tree), str(tree))
