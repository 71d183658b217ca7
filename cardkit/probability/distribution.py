"""An exact probability distribution: outcomes, and the number of ways to get each."""

from __future__ import annotations

import math
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, islice
from numbers import Real
from random import Random
from typing import Any, NoReturn, Self

from cardkit.errors import CardkitError, quoted
from cardkit.inputs import chance, exact, whole
from cardkit.probability import bar_tables
from cardkit.probability.outcomes import (
    as_event,
    as_function,
    decimal,
    key,
    label,
    limited,
    percent,
    plain,
    uniform,
)

MAX_PAIRS = 1_000_000
MAX_COPIES = 1000
MAX_ADDITIONS = 10_000_000


class Distribution(Mapping[Any, Fraction]):
    """A mapping from outcome to exact probability, made from weights or equally likely outcomes.

    An *event* is a test of an outcome, a set, list or range of outcomes, or one outcome.

    >>> die = Distribution(range(1, 7))
    >>> die.sum_of(2)[7], die.given(lambda n: n > 4).mean()
    (Fraction(1, 6), Fraction(11, 2))
    >>> Distribution({"bluff": 1, "joker": 3})
    Distribution({'bluff': 1/4, 'joker': 3/4})
    """

    _ways: dict[Any, int]
    _total: int

    def __init__(self, weights: Mapping[Any, Any] | Iterable[Any]) -> None:
        if not isinstance(weights, Iterable):
            raise CardkitError(
                f"Give a list of outcomes or a dict of weights, not {quoted(weights)}."
            )
        weights = limited(weights)
        if isinstance(weights, Mapping):
            self._keep(tally(_in_whole_numbers(weights)))
        else:
            self._keep(tally((outcome, 1) for outcome in weights))

    @classmethod
    def _of(cls, ways: dict[Any, int]) -> Self:
        """From whole numbers of ways that need no checking."""
        made = cls.__new__(cls)
        made._keep(ways)
        return made

    def _keep(self, ways: dict[Any, int]) -> None:
        order = [outcome for outcome, count in ways.items() if count]
        if not order:
            raise CardkitError("Nothing can happen here. Give some outcome a weight above 0.")
        # Names stay in the order given, as do outcomes that have no order.
        parts = order[0] if isinstance(order[0], tuple) else order[:1]
        if not any(isinstance(part, str) for part in parts):
            with suppress(TypeError):
                order = sorted(order)
        vars(self).update(_ways={o: ways[o] for o in order}, _total=sum(ways.values()))

    @staticmethod
    def coin(probability: Any) -> Distribution:
        """1 with this probability, or else 0. Its sum_of(n) is the binomial law."""
        return Distribution({0: 1 - chance(probability), 1: chance(probability)})

    # Chances

    def __getitem__(self, outcome: Any) -> Fraction:
        """The probability of an outcome: 0 if it cannot happen."""
        ways = self._ways.get(plain(outcome)) or self._ways.get(key(outcome), 0)
        return Fraction(ways, self._total)

    def ways(self, event: Any = lambda outcome: True) -> int:
        """In how many of the equally likely cases the event happens; with no event, all of them."""
        happens = as_event(event, self)
        return sum(count for outcome, count in self._ways.items() if happens(outcome))

    def probability(self, event: Any) -> Fraction:
        """The chance of an event."""
        return Fraction(self.ways(event), self._total)

    def at_most(self, limit: Any) -> Fraction:
        limit = exact(limit)
        return self._numbers().probability(lambda x: x <= limit)

    def at_least(self, limit: Any) -> Fraction:
        limit = exact(limit)
        return self._numbers().probability(lambda x: x >= limit)

    def cumulative(self) -> dict[Any, Fraction]:
        """For each outcome, the chance of it or an earlier one."""
        return dict(zip(self, accumulate(self.values()), strict=True))

    # Summaries

    def mean(self, function: Callable[..., Any] | None = None) -> Fraction:
        """The expected value of the outcome, or of a function of it."""
        numbers = (self if function is None else self.map(function))._numbers()
        return Fraction(sum(x * count for x, count in numbers._ways.items()), self._total)

    def variance(self) -> Fraction:
        """The mean squared distance from the mean."""
        mean = self.mean()
        return self._numbers().mean(lambda x: (x - mean) ** 2)

    def sd(self) -> float:
        """The standard deviation."""
        return math.sqrt(self.variance())

    def mode(self) -> Any:
        """The likeliest outcome; the first, if several tie."""
        return max(self._ways, key=self._ways.__getitem__)

    def quantile(self, share: Any) -> Any:
        """The first outcome whose cumulative chance reaches this share: 0.5 gives the median."""
        share = chance(share)
        return next(outcome for outcome, p in self.cumulative().items() if p >= share)

    def entropy(self) -> float:
        """The mean surprise, in bits."""
        bits = math.log2(self._total)
        return math.fsum(n / self._total * (bits - math.log2(n)) for n in self._ways.values())

    # New distributions from old

    def map(self, function: Callable[..., Any]) -> Distribution:
        """The distribution of a function of the outcome."""
        function = as_function(function)
        return Distribution._of(tally((function(o), n) for o, n in self._ways.items()))

    def given(self, event: Any) -> Distribution:
        """What is left when the event is known to have happened."""
        happens = as_event(event, self)
        if not (left := {o: n for o, n in self._ways.items() if happens(o)}):
            raise CardkitError(
                "That condition is impossible: no outcome meets it, so no chance can be given. "
                f"Check it against the outcomes, such as {quoted(self.mode())}."
            )
        return Distribution._of(left)

    def update(self, likelihood: Mapping[Any, Any] | Callable[..., Any]) -> Distribution:
        """Bayes' theorem: each prior times the chance of the evidence under it, rescaled.

        >>> Distribution({"bluff": 3, "joker": 1}).update({"bluff": 0.1, "joker": 1})
        Distribution({'bluff': 3/13, 'joker': 10/13})
        """
        of = _lookup(likelihood, "likelihood")
        weights = {outcome: prior * exact(of(outcome)) for outcome, prior in self.items()}
        if not any(weights.values()):
            raise CardkitError(
                "That evidence is impossible under every hypothesis, so there is no posterior. "
                "Check the likelihoods, or add a hypothesis that allows it."
            )
        return Distribution(weights)

    def then(self, step: Mapping[Any, Any] | Callable[..., Any]) -> Distribution:
        """Pairs (outcome, next), where `step` gives each outcome's distribution of what is next."""
        of = _lookup(step, "next step")
        weights: dict[Any, Fraction] = {}
        for first, p in self.items():
            after = of(first)
            branches = Distribution(after if isinstance(after, Mapping) else [after])
            _check_pairs(len(weights) + len(branches))
            weights |= {(first, second): p * q for second, q in branches.items()}
        return Distribution(weights)

    def joint(self, *others: Distribution) -> Distribution:
        """Tuples of independent outcomes: one from this distribution and one from each other."""
        parts = [self, *map(Distribution, others)]
        _check_pairs(math.prod(map(len, parts)))
        ways: dict[Any, int] = {(): 1}
        for part in parts:
            ways = {(*a, b): m * n for a, m in ways.items() for b, n in part._ways.items()}
        return Distribution._of(ways)

    def marginal(self, place: int) -> Distribution:
        """The distribution of one part of a joint outcome, counting from 0."""
        place = whole(place, "The place of the part", 0, self._parts() - 1)
        return self.map(lambda outcome: outcome[place])

    def independent(self, *events: Any) -> bool:
        """Whether events, or functions of the outcome, tell nothing about each other.

        With none given, whether the parts of a joint outcome are independent.
        """
        if len(events) == 1:
            raise CardkitError("Independence is between two events or more. Give another.")
        tests = [as_event(event, self) for event in events]
        both = self.map(lambda o: tuple(test(o) for test in tests)) if tests else self
        parts = [both.marginal(place) for place in range(both._parts())]
        return all(p == math.prod(map(Distribution.__getitem__, parts, o)) for o, p in both.items())

    def plus(self, other: Distribution) -> Distribution:
        """The sum of an outcome of this and an independent outcome of the other."""
        first, second = self._numbers(), Distribution(other)._numbers()
        _check_pairs(len(first) * len(second))
        return Distribution._of(_added(first._ways, second._ways))

    def sum_of(self, copies: int) -> Distribution:
        """The sum of independent copies."""
        one, total, work = self._numbers()._ways, {0: 1}, 0
        for left in range(whole(copies, "The number of copies", 0, MAX_COPIES), 0, -1):
            # The sum only gains outcomes, so this is the least work that can remain.
            _check_pairs(work + left * len(total) * len(one), MAX_ADDITIONS)
            work += len(total) * len(one)
            total = _added(total, one)
        return Distribution._of(total)

    def mean_of(self, copies: int) -> Distribution:
        """The average of independent copies."""
        copies = whole(copies, "The number of copies", 1, MAX_COPIES)
        return self.sum_of(copies).map(lambda total: Fraction(total, copies))

    def sample(self, rng: Random) -> Any:
        """One outcome at random. So `simulate(die.sample, 1000)` rolls a die."""
        outcomes, edges = self._edges
        return outcomes[bisect(edges, uniform(rng)())]

    @cached_property
    def _edges(self) -> tuple[list[Any], list[float]]:
        return list(self), [n / self._total for n in accumulate(self._ways.values())]

    def _numbers(self) -> Distribution:
        for outcome in self:
            if not isinstance(outcome, Real):
                raise CardkitError(
                    f"The outcome {quoted(outcome)} is not a number. Turn the outcomes into "
                    "numbers with .map(), or leave some out with .given()."
                )
        return self if all(isinstance(o, int | Fraction) for o in self) else self.map(exact)

    def _parts(self) -> int:
        if not all(isinstance(outcome, tuple) for outcome in self):
            raise CardkitError("These outcomes have no parts. Make joint ones with .joint().")
        return min(len(outcome) for outcome in self)

    # Behaving as a value

    def __iter__(self) -> Iterator[Any]:
        return iter(self._ways)

    def __len__(self) -> int:
        return len(self._ways)

    def __contains__(self, outcome: object) -> bool:
        return self[outcome] > 0

    def get(self, outcome: Any, default: Any = None) -> Any:
        return self[outcome] or default

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("A distribution cannot be changed. Its methods return new ones.")

    __delattr__ = __setattr__

    def __repr__(self) -> str:
        shown = [
            f"{o!r}: {bar_tables.fraction(n, self._total) or decimal(n / self._total)}"
            for o, n in islice(self._ways.items(), 20)
        ]
        return f"Distribution({{{', '.join(shown)}{', ...' if len(self) > 20 else ''}}})"

    def _repr_html_(self) -> str:
        likeliest = {o for o, _ in Counter(self._ways).most_common(bar_tables.MAX_ROWS)}
        most, total = max(self._ways.values()), self._total
        rows = [
            (label(o), bar_tables.fraction(n, total), percent(self[o]), bar_tables.bar(n / most))
            for o, n in self._ways.items()
            if o in likeliest
        ]
        rest = percent(1 - sum(self[o] for o in likeliest))
        note = f"The {len(self) - len(rows):,} rarest outcomes, not shown, add up to {rest}."
        heads = ("outcome", "exactly", "chance")
        return bar_tables.table(heads, rows, note if len(rows) < len(self) else "")


def _in_whole_numbers(weights: Mapping[Any, Any]) -> list[tuple[Any, int]]:
    pairs = [(outcome, exact(weight)) for outcome, weight in weights.items()]
    for outcome, weight in pairs:
        if weight < 0:
            raise CardkitError(f"The weight of {quoted(outcome)} is negative. Use 0 or more.")
    scale = math.lcm(*(weight.denominator for _, weight in pairs))
    return [(outcome, int(weight * scale)) for outcome, weight in pairs]


def tally(pairs: Iterable[tuple[Any, int]]) -> dict[Any, int]:
    """The ways to get each outcome, from pairs of an outcome and some ways to get it."""
    ways: dict[Any, int] = defaultdict(int)
    for outcome, count in pairs:
        try:
            ways[plain(outcome)] += count
        except TypeError:
            raise CardkitError(
                f"{quoted(outcome)} cannot be an outcome. Use a number, text or a tuple."
            ) from None
    return ways


def _added(first: dict[Any, int], second: dict[Any, int]) -> dict[Any, int]:
    ways: dict[Any, int] = defaultdict(int)
    for a, m in first.items():
        for b, n in second.items():
            ways[a + b] += m * n
    return ways


def _lookup(source: Any, what: str) -> Callable[[Any], Any]:
    if not isinstance(source, Mapping):
        return as_function(source)

    def look(outcome: Any) -> Any:
        try:
            return source[outcome]
        except KeyError:
            raise CardkitError(f"No {what} is given for {quoted(outcome)}. Add one.") from None

    return look


def _check_pairs(pairs: int, limit: int = MAX_PAIRS) -> None:
    if pairs > limit:
        raise CardkitError(
            f"That has over {limit:,} combinations of outcomes, too many to count exactly. "
            "Estimate it with simulate()."
        )
