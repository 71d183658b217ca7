"""Clauses, the smallest parts of a rule. They are written in the rule language, which judges them.

>>> higher = Clause.of("card.rank > last.rank")
>>> either(~higher, is_("card", "red")).text
'card.rank <= last.rank or card.red'
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache

from cardkit.card import PACK
from cardkit.induction.inference.line_readings import LAST, Look, Seen, apart_from_line, look_at
from cardkit.induction.language.compiler import Scope
from cardkit.induction.language.lines_and_masks import EVERY_CARD, Line
from cardkit.induction.language.mask_compiler import masker
from cardkit.induction.language.reader import read
from cardkit.induction.language.tree import negated

ANTONYMS = {"red": "black", "even": "odd", "high": "low"}


@dataclass(frozen=True, eq=False)
class Clause:
    """A test of the new card, of the line, or of both. `~clause` is its opposite."""

    text: str
    opposite: str
    look: Look
    judge: Callable[[Scope], int]  # from the readings, by name, to the cards that pass

    @staticmethod
    def of(text: str, opposite: str = "") -> "Clause":
        """Give the opposite only if there is a better way to say it than the obvious one."""
        clause = _read_once(text)
        return replace(clause, opposite=opposite or clause.opposite)

    def __invert__(self) -> "Clause":
        return self._inverse

    @cached_property
    def _inverse(self) -> "Clause":
        return Clause(self.opposite, self.text, self.look, lambda x: EVERY_CARD ^ self.judge(x))

    @cached_property
    def is_local(self) -> bool:
        """Does it see no more of the line than its last card?"""
        return self.look == LAST

    def mask(self, line: Line) -> int:
        if self.is_local:
            return self.masks[line[-1].index]
        return _mask_of(self, look_at(line, self.look))

    def given(self, seen: Scope) -> int:
        """The cards that pass. If the line is too short, none passes it or its opposite."""
        return 0 if None in seen.values() else self.judge(seen)

    @cached_property
    def masks(self) -> tuple[int, ...]:
        """Its mask after each of the 52 starters: all there is to know of a local clause."""
        if self.is_local:
            return tuple(self.judge({"last": card}) for card in PACK)
        return tuple(self.mask((card,)) for card in PACK)

    @cached_property
    def grid(self) -> int:
        """Those 52 masks, end to end."""
        return sum(mask << 52 * i for i, mask in enumerate(self.masks))


@cache
def _read_once(text: str) -> Clause:
    tree = read(text)
    texts = str(tree), str(negated(tree))
    if tree.sources <= {"card", -1}:
        passed_and_failed = masker(tree)
        masks = [passed_and_failed({"line": (card,)})[0] for card in PACK]
        return Clause(*texts, LAST, lambda seen: masks[seen["last"].index])
    test, look = apart_from_line(tree)
    passed_and_failed = masker(test)
    return Clause(*texts, look, lambda seen: passed_and_failed(seen)[0])


@lru_cache(maxsize=20_000)
def _mask_of(clause: Clause, seen: Seen) -> int:
    return clause.given(dict(seen))


ALWAYS = Clause.of("True", "False")
NEVER = ~ALWAYS


def grouped(text: str) -> str:
    return f"({text})" if any(word in text for word in (" and ", " or ", " if ")) else text


@cache
def both(a: Clause, b: Clause) -> Clause:
    text = f"{grouped(a.text)} and {grouped(b.text)}"
    opposite = f"{grouped(a.opposite)} or {grouped(b.opposite)}"
    return Clause(text, opposite, a.look | b.look, lambda seen: a.judge(seen) & b.judge(seen))


def either(a: Clause, b: Clause) -> Clause:
    return ~both(~a, ~b)


# Common clauses. A card is a name such as "last"; a term is any value, such as "last.rank + 1".


def is_(card: str, kind: str) -> Clause:
    return Clause.of(f"{card}.{kind}", f"{card}.{ANTONYMS[kind]}" if kind in ANTONYMS else "")


def shares(card: str, fact: str, other: str) -> Clause:
    return Clause.of(f"{card}.{fact} == {other}.{fact}")


def is_even(term: str) -> Clause:
    return Clause.of(f"even({term})", f"odd({term})")


def among(term: str, values: Iterable[int | str]) -> Clause:
    return Clause.of(f"{term} in ({', '.join(map(str, values))})")


def between(term: str, low: int, high: int) -> Clause:
    if low == high:
        return Clause.of(f"{term} == {low}")
    if low + 1 == high:
        return among(term, (low, high))
    return Clause.of(f"{low} <= {term} <= {high}", f"{term} < {low} or {term} > {high}")
