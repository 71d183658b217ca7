"""Bayes' rule over a short list, just as it is done by hand: mark down, then share out."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import fsum, log2

from cardkit.card import PACK, Card
from cardkit.induction.analysis.comparison import compare
from cardkit.induction.language.lines_and_masks import Line
from cardkit.induction.language.text_or_function import Judge


@dataclass(frozen=True, eq=False)
class Shortlist:
    """The rules that no play has refuted, each with its prior and the slips that it needs."""

    left: tuple[tuple[Judge, float, int], ...]
    error: float  # the chance of a slip. If it is 0, one miss refutes a rule.
    _compared: dict[tuple[Judge, Judge], bool] = field(default_factory=dict)

    @property
    def fits(self) -> bool:
        return bool(self.left)

    def after(self, line: Line, laid: Sequence[Card], right: bool) -> "Shortlist":
        left = []
        for rule, prior, misses in self.left:
            allowed = all(rule.allows((*line, *laid[:i]), card) for i, card in enumerate(laid))
            if allowed == right:
                left.append((rule, prior, misses))
            elif self.error:
                left.append((rule, prior, misses + 1))
        return replace(self, left=tuple(left))

    def chances(self, line: Line) -> list[float]:
        masks = [(rule.mask(tuple(line)), weight) for rule, weight in self._weights]
        total = fsum(weight for _, weight in masks)
        return [fsum([p for mask, p in masks if mask >> card.index & 1]) / total for card in PACK]

    def best(self, n: int) -> list[tuple[Judge, float]]:
        weights: dict[Judge, list[float]] = {}
        for rule, weight in sorted(self._weights, key=lambda pair: -pair[1]):
            twin = next((other for other in weights if self._same(rule, other)), rule)
            weights.setdefault(twin, []).append(weight)
        total = fsum(weight for _, weight in self._weights)
        shares = [(rule, fsum(each) / total) for rule, each in weights.items()]
        return sorted(shares, key=lambda pair: -pair[1])[:n]

    def uncertainty(self) -> float:
        return fsum(p * log2(1 / p) for _, p in self.best(len(self.left)) if p > 1e-300)

    @cached_property
    def _weights(self) -> list[tuple[Judge, float]]:
        """Prior times likelihood, on a scale that a long game cannot shrink to nothing."""
        fewest, cost = min(misses for _, _, misses in self.left), self.error / (1 - self.error)
        return [(rule, prior * cost ** (misses - fewest)) for rule, prior, misses in self.left]

    def _same(self, rule: Judge, other: Judge) -> bool:
        if (rule, other) not in self._compared:
            # Most pairs differ at once, which is far quicker to see than to search for.
            alike = all(rule.mask((card,)) == other.mask((card,)) for card in PACK[::7])
            self._compared[rule, other] = alike and compare(rule, other).same
        return self._compared[rule, other]
