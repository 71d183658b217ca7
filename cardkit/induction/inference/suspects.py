"""The rules that are left when a guess has been turned down: its rivals, and its near misses.

A near miss is a simple rule with an exception, whose cards are always Right or always Wrong. It
fits if the exception covers every play that the simple rule misses, and all of its plays had the
one verdict. So the two parts can be followed apart, and paired only when they are needed.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from heapq import heapreplace
from itertools import count, product
from math import fsum, log2
from typing import NamedTuple

from cardkit.card import PACK, Card
from cardkit.induction.inference.clauses import ALWAYS, Clause
from cardkit.induction.inference.decision_tables import (
    NO_QUESTION,
    Condition,
    Group,
    Table,
    by_meaning,
    is_local,
    worded,
)
from cardkit.induction.inference.exception_clauses import exceptions
from cardkit.induction.inference.line_readings import LAST, Reading
from cardkit.induction.inference.posterior import Posterior
from cardkit.induction.inference.prior import first_belief
from cardkit.induction.language.lines_and_masks import Line
from cardkit.induction.language.text_or_function import Judge, text_judge

SIMPLE = 2000  # the grammar's likeliest rules count as simple
ALSO_SIMPLE = 1e-6  # and so, with this prior, does a guess that was turned down
EXCEPTED = {True: 0.12, False: 0.08}  # against a rule's prior: that of all its exceptions of a kind
NEAR_MISSES, RIVALS = 400, 120  # how many of the likeliest are weighed


class Part(NamedTuple):
    clause: Clause
    weight: float
    plays: int = 0  # a bit for each play that a simple rule misses, or that an exception covers


@dataclass(frozen=True, eq=False)
class Suspects:
    grammar: Posterior
    simple: Sequence[Part]
    exceptions: Sequence[Part]
    wrong: tuple[Judge, ...] = ()  # the guesses that were turned down
    plays: tuple[tuple[Line, Card, bool], ...] = ()
    rights: int = 0  # a bit for each play that was Right

    @staticmethod
    def before_any_play() -> "Suspects":
        unusual = [Part(clause, share) for (clause, _), share in exceptions().items()]
        return Suspects(first_belief(0), _simple_rules(), sorted(unusual, key=lambda p: -p.weight))

    @property
    def fits(self) -> bool:
        return bool(self._groups)

    def after(self, line: Line, laid: Sequence[Card], right: bool) -> "Suspects":
        (card,), bit = laid, 1 << len(self.plays)
        rights = self.rights | bit * right

        def marked(parts: Sequence[Part], holds: bool) -> list[Part]:
            """Those whose plays, with this one if it counts, still have only one verdict."""
            parts = [
                part._replace(plays=part.plays | bit)
                if part.clause.mask(line) >> card.index & 1 == holds
                else part
                for part in parts
            ]
            return [part for part in parts if part.plays & rights in (0, part.plays)]

        return Suspects(
            self.grammar.after(line, laid, right),
            marked(self.simple, not right),
            marked(self.exceptions, True),
            self.wrong,
            (*self.plays, (line, card, right)),
            rights,
        )

    def without(self, guess: Judge) -> "Suspects":
        if not self.grammar.fits:  # it has an exception already, and more would be epicycles
            return replace(self, wrong=(*self.wrong, guess))
        missed = sum(
            1 << n
            for n, (line, card, right) in enumerate(self.plays)
            if guess.allows(line, card) != right
        )
        simple = [*self.simple, Part(_guessed(guess), ALSO_SIMPLE, missed)]
        return replace(self, simple=simple, wrong=(*self.wrong, guess))

    def chances(self, line: Line) -> list[float]:
        # The grammar's own chances are exact, so start there and move the weights that differ.
        by_mask: dict[int, float] = defaultdict(float)
        for table, weight in self._rivals:
            by_mask[table.mask(line)] -= weight
        for group, weight in self._groups:
            by_mask[group[0][0].mask(line)] += weight
        exact = self.grammar.chances(line) if self.grammar.fits else [0.0] * len(PACK)
        allowing = (
            self._left * exact[i] + sum(weight for mask, weight in by_mask.items() if mask >> i & 1)
            for i in range(len(PACK))
        )
        return [min(max(0.0, round(weight / self._total, 7)), 1.0) for weight in allowing]

    def best(self, n: int) -> list[tuple[Judge, float]]:
        return [(text_judge(worded(group)), p / self._total) for group, p in self._groups[:n]]

    def uncertainty(self) -> float:
        return fsum(p / self._total * log2(self._total / p) for _, p in self._groups)

    # A weight is a rule's prior. Its probability is its share of the total.

    @cached_property
    def _left(self) -> float:
        return self.grammar.prior_left if self.grammar.fits else 0

    @cached_property
    def _total(self) -> float:
        unlisted = self._left - fsum(weight for _, weight in self._rivals)
        return fsum(weight for _, weight in self._groups) + max(unlisted, 0)

    @cached_property
    def _rivals(self) -> Group:
        likeliest = self.grammar.likeliest(RIVALS) if self.grammar.fits else ()
        return [(table, chance * self._left) for table, chance in likeliest]

    @cached_property
    def _groups(self) -> list[tuple[Group, float]]:
        """Each rule's wordings and its weight, likeliest first."""
        tables = sorted(self._near_misses() + self._rivals, key=lambda found: -found[1])
        # A weight of 0 marks the group of each guess, however the rest of that group is worded.
        groups = by_meaning(tables + [(_table(_guessed(guess)), 0) for guess in self.wrong])
        return [(group, fsum(p for _, p in group)) for group in groups if group[-1][1]]

    def _near_misses(self) -> Group:
        kept = [(0.0, -n, ALWAYS, ALWAYS, True) for n in reversed(range(NEAR_MISSES))]  # a heap
        ties = count(-NEAR_MISSES, -1)
        for (usual, prior, missed), right in product(self.simple, (True, False)):
            others = ~self.rights if right else self.rights
            for unusual, share, covered in () if missed & others else self.exceptions:
                if (weight := prior * share * EXCEPTED[right]) <= kept[0][0]:
                    break  # the likeliest exceptions come first
                if not (missed & ~covered or covered & others):
                    heapreplace(kept, (weight, next(ties), usual, unusual, right))
        return [
            (_table(usual, ALWAYS, unusual) if right else _table(usual, ~unusual), weight)
            for weight, _, usual, unusual, right in kept
            if weight
        ]


@cache
def _simple_rules() -> list[Part]:
    likeliest = first_belief(0).likeliest(SIMPLE)
    return [Part(_as_clause(t.text, t.mask, is_local(t)), prior) for t, prior in likeliest]


@lru_cache(maxsize=100)
def _guessed(guess: Judge) -> Clause:
    return _as_clause(str(guess.text), guess.mask, local=False)


def _as_clause(text: str, mask: Callable[[Line], int], local: bool) -> Clause:
    if local:
        return Clause(text, f"not ({text})", LAST, lambda seen: mask((seen["last"],)))
    whole_line = frozenset([Reading("line", tuple)])
    return Clause(text, f"not ({text})", whole_line, lambda seen: mask(seen["line"]))


def _table(*clauses: Clause) -> Table:
    return Table(NO_QUESTION, (Condition(*clauses),))
