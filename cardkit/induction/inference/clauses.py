"""Clauses, the smallest parts of a rule. Each has its text, and judges a whole pack at once."""

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardkit.card import PACK, Card
from cardkit.induction.language.lines_and_masks import EVERY_CARD, Line
from cardkit.induction.language.tree import OPPOSITES
from cardkit.induction.language.vocabulary import COMPARISONS

Array = NDArray[Any]
Look = Callable[[Line], Any]  # picks out what a clause needs to know; None if the line is too short


def nothing(line: Line) -> tuple[()]:
    return ()


def last(line: Line) -> Card:
    return line[-1]


@dataclass(frozen=True, eq=False)
class Clause:
    """A test of the new card, of the line, or of both. `~clause` is its opposite."""

    text: str
    opposite: str
    look: Look
    holds: Callable[[Any], Any]  # from what the look saw to one truth value, or one for each card

    @staticmethod
    def of(text: str, look: Look, holds: Callable[[Any], Any]) -> "Clause":
        return Clause(text, f"not ({text})", look, holds)

    def __invert__(self) -> "Clause":
        return self._inverse

    @cached_property
    def _inverse(self) -> "Clause":
        return Clause(self.opposite, self.text, self.look, lambda x: np.logical_not(self.holds(x)))

    def worded(self, text: str, opposite: str) -> "Clause":
        return Clause(text, opposite, self.look, self.holds)

    def mask(self, line: Line) -> int:
        return self.masks[line[-1].index] if self.is_local else mask_of(self, self.look(line))

    @cached_property
    def is_local(self) -> bool:
        """Does it see no more of the line than its last card?"""
        return self.look in (nothing, last)

    def mask_given(self, seen: Any) -> int:
        truth = False if seen is None else self.holds(seen)
        if not isinstance(truth, np.ndarray):
            return EVERY_CARD if truth else 0
        return int.from_bytes(np.packbits(truth, bitorder="little").tobytes(), "little")

    @cached_property
    def masks(self) -> tuple[int, ...]:
        """Its mask after each of the 52 starters: all there is to know of a local clause."""
        seen = [self.look((card,)) for card in PACK]
        masks = {each: self.mask_given(each) for each in set(seen)}
        return tuple(masks[each] for each in seen)

    @cached_property
    def grid(self) -> int:
        """Those 52 masks, end to end."""
        return sum(mask << 52 * i for i, mask in enumerate(self.masks))


mask_of = lru_cache(maxsize=20_000)(Clause.mask_given)


ALWAYS = Clause("True", "False", nothing, lambda _: True)
NEVER = ~ALWAYS


def grouped(text: str) -> str:
    return f"({text})" if any(word in text for word in (" and ", " or ", " if ")) else text


@cache
def both(a: Clause, b: Clause) -> Clause:
    text = f"{grouped(a.text)} and {grouped(b.text)}"
    opposite = f"{grouped(a.opposite)} or {grouped(b.opposite)}"
    look = _shared(a.look, b.look)
    return Clause(text, opposite, look, lambda seen: a.holds(seen) & b.holds(seen))


def either(a: Clause, b: Clause) -> Clause:
    return ~both(~a, ~b)


def _shared(look: Look, other: Look) -> Look:
    assert look is other or nothing in (look, other), "a clause takes one look at the line"
    return other if look is nothing else look


@dataclass(frozen=True, eq=False)
class Term:
    """A value that clauses can be about, such as `card.rank + last.rank`."""

    text: str
    look: Look
    value: Callable[[Any], Any] = lambda seen: seen

    def compared(self, sign: str, other: "Term | int | str") -> Clause:
        other = _term(other)
        truth = self._joined(sign, COMPARISONS[sign], other)
        opposite = f"{self.text} {OPPOSITES[sign]} {other.text}"
        return Clause(truth.text, opposite, truth.look, truth.value)

    def equals(self, other: "Term | int | str") -> Clause:
        return self.compared("==", other)

    def among(self, values: Iterable[int | str]) -> Clause:
        first, *rest = every = list(values)
        if not rest:
            return self.equals(first)
        words, column = ", ".join(map(str, every)), np.array(every)[:, None]

        def holds(seen: Any) -> Any:
            value = self.value(seen)
            return (column == value).any(0) if isinstance(value, np.ndarray) else value in every

        texts = f"{self.text} in ({words})", f"{self.text} not in ({words})"
        return Clause(*texts, self.look, holds)

    def between(self, low: int, high: int) -> Clause:
        clause, text = self.among(range(low, high + 1)), self.text
        if high - low < 2:
            return clause
        return clause.worded(f"{low} <= {text} <= {high}", f"{text} < {low} or {text} > {high}")

    def passes(self, text: str, test: Callable[[int], bool]) -> Clause:
        def holds(seen: Any) -> Any:
            value = self.value(seen)
            many = isinstance(value, np.ndarray)
            return np.array([*map(test, value.tolist())]) if many else test(value)

        return Clause.of(text, self.look, holds)

    def grouped(self) -> "Term":
        is_sum = " + " in self.text or " - " in self.text
        return Term(f"({self.text})", self.look, self.value) if is_sum else self

    def __add__(self, other: "Term | int") -> "Term":
        return self._joined("+", operator.add, _term(other))

    def __sub__(self, other: "Term | int") -> "Term":
        return self._joined("-", operator.sub, _term(other))

    def __mul__(self, other: "Term | int") -> "Term":
        return self._joined("*", operator.mul, _term(other))

    def __mod__(self, other: "Term | int") -> "Term":
        return self.grouped()._joined("%", operator.mod, _term(other))

    def __floordiv__(self, other: int) -> "Term":
        return self.grouped()._joined("//", operator.floordiv, _term(other))

    def __abs__(self) -> "Term":
        return Term(f"abs({self.text})", self.look, lambda seen: abs(self.value(seen)))

    def _joined(self, sign: str, join: Callable[[Any, Any], Any], other: "Term") -> "Term":
        text, look = f"{self.text} {sign} {other.text}", _shared(self.look, other.look)
        return Term(text, look, lambda seen: join(self.value(seen), other.value(seen)))


def _term(value: Term | int | str) -> Term:
    return value if isinstance(value, Term) else Term(str(value), nothing, lambda _: value)
