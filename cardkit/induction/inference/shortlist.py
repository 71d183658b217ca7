"""Bayes' rule over a short list, just as it is done by hand: cross out, then share out."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import fsum, log2

from cardkit.card import PACK, Card
from cardkit.induction.lines import Line
from cardkit.induction.rule import Rule


@dataclass(frozen=True, eq=False)
class Shortlist:
    """The rules that no play has refuted, each with its prior."""

    left: tuple[tuple[Rule, float], ...]
    _compared: dict[tuple[Rule, Rule], bool] = field(default_factory=dict)

    @property
    def fits(self) -> bool:
        return bool(self.left)

    def after(self, line: Line, laid: Sequence[Card], right: bool) -> "Shortlist":
        def verdict(rule: Rule) -> bool:
            return all(rule((*line, *laid[:i]), card) for i, card in enumerate(laid))

        return replace(self, left=tuple(pair for pair in self.left if verdict(pair[0]) == right))

    def chances(self, line: Line) -> list[float]:
        masks = [(rule.mask(line), prior) for rule, prior in self.left]
        total = fsum(prior for _, prior in self.left)
        return [fsum([p for mask, p in masks if mask >> card.index & 1]) / total for card in PACK]

    def best(self, n: int) -> list[tuple[Rule, float]]:
        priors: dict[Rule, list[float]] = {}
        for rule, prior in sorted(self.left, key=lambda pair: -pair[1]):
            twin = next((other for other in priors if self._same(rule, other)), rule)
            priors.setdefault(twin, []).append(prior)
        total = fsum(prior for _, prior in self.left)
        shares = [(rule, fsum(each) / total) for rule, each in priors.items()]
        return sorted(shares, key=lambda pair: -pair[1])[:n]

    def uncertainty(self) -> float:
        return fsum(p * log2(1 / p) for _, p in self.best(len(self.left)) if p)

    def _same(self, rule: Rule, other: Rule) -> bool:
        if (rule, other) not in self._compared:
            # Most pairs differ at once, which is far quicker to see than to search for.
            alike = all(rule.mask([card]) == other.mask([card]) for card in PACK[::7])
            self._compared[rule, other] = alike and rule.counterexample(other) is None
        return self._compared[rule, other]
