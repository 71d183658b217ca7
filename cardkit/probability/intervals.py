"""Estimates, and the intervals that say how far to trust them."""

import math
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction
from numbers import Real
from typing import Any

from cardkit.errors import CardkitError, counted, quoted
from cardkit.inputs import exact, whole
from cardkit.probability.outcomes import decimal, percent, several


@dataclass(frozen=True, repr=False)
class Estimate:
    """A value measured from trials. `truth in estimate` asks if its interval holds a number."""

    value: float
    low: float
    high: float
    trials: int
    level: float = 0.95
    is_proportion: bool = False

    @property
    def margin(self) -> float:
        """Half the width of the interval."""
        return (self.high - self.low) / 2

    def text(self, number: float) -> str:
        """A number on this estimate's scale: a percentage for a proportion."""
        return percent(number) if self.is_proportion else decimal(number)

    def __contains__(self, truth: Any) -> bool:
        return self.low <= float(exact(truth)) <= self.high

    def __float__(self) -> float:
        return self.value

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else str(self)

    def __repr__(self) -> str:
        show = self.text
        span = f"{100 * self.level:g}% interval {show(self.low)} to {show(self.high)}"
        return f"{show(self.value)} ({span}, {trials_in_words(self.trials)})"


def trials_in_words(trials: int) -> str:
    return "1 trial" if trials == 1 else f"{trials:,} trials"


def proportion_interval(successes: int, trials: int, level: float = 0.95) -> Estimate:
    """A chance, with Clopper and Pearson's interval: all chances that make the count unsurprising.

    It covers the truth at least as often as `level` says, even near 0 and 1.

    >>> proportion_interval(0, 100)
    0% (95% interval 0% to 3.62%, 100 trials)
    """
    n = whole(trials, "The number of trials", 1)
    k = whole(successes, f"The successes in {counted(n, 'trial')}", 0, n)
    tail = _miss_rate(level) / 2
    low = _solve(lambda p: _beta(p, k, n - k + 1), tail) if k > 0 else 0.0
    high = _solve(lambda p: _beta(p, k + 1, n - k), 1 - tail) if k < n else 1.0
    return Estimate(k / n, low, high, n, float(exact(level)), is_proportion=True)


def mean_interval(values: Iterable[Any], level: float = 0.95) -> Estimate:
    """A mean, with Student's t interval; or a proportion's, if all are 0 or 1, or 0 or -1.

    >>> mean_interval([12, 15, 9, 14, 10])
    12 (95% interval 8.834 to 15.17, 5 trials)
    """
    values = several(values, "[12, 15, 9]")
    mean, variance = moments(values)
    if all(value in (0, 1) for value in values):
        return proportion_interval(sum(map(int, values)), len(values), level)
    if all(value in (0, -1) for value in values):  # as scores are when only the loser pays
        lost = proportion_interval(-sum(map(int, values)), len(values), level)
        return Estimate(mean, -lost.high, -lost.low, lost.trials, lost.level)
    return around(mean, math.sqrt(variance / len(values)), len(values), level)


def moments(values: Collection[Any]) -> tuple[float, float]:
    """The mean of a sample, and the variance that it suggests: infinite from one value."""
    n = whole(len(values), "The number of trials", 1)
    for value in values:
        if not (isinstance(value, int | float | Fraction | Real) and math.isfinite(value)):
            raise CardkitError(
                f"The outcome {quoted(value)} is not a number, so there is no mean. "
                "Have the trial return a number, or turn outcomes into numbers with .map()."
            )
    mean = math.fsum(values) / n
    return mean, math.fsum((float(x) - mean) ** 2 for x in values) / (n - 1) if n > 1 else math.inf


def around(mean: float, error: float, trials: int, level: float) -> Estimate:
    """Student's t interval, for a mean with this standard error."""
    miss, free = _miss_rate(level), max(trials - 1, 1)
    x = _solve(lambda x: _beta(x, 0.5, free / 2), 1 - miss)
    margin = error * math.sqrt(free * x / (1 - x))
    return Estimate(mean, mean - margin, mean + margin, trials, float(exact(level)))


def t_tails(t: float, free: int) -> float:
    """The chance that Student's t is at least this far from 0."""
    return _beta(free / (free + t * t), free / 2, 0.5)


def coin_tails(heads: int, tails: int) -> float:
    """The chance that a fair coin gives a split at least this uneven."""
    few, many = sorted((heads, tails))
    return min(1.0, 2 * _beta(0.5, many, few + 1)) if many > few else 1.0


def _miss_rate(level: float) -> float:
    if not 0 < exact(level) < 1:
        raise CardkitError(f"A level lies between 0 and 1, such as 0.95, not {quoted(level)}.")
    return float(1 - exact(level))


def _solve(rising: Callable[[float], float], target: float) -> float:
    """Where between 0 and 1 a rising function reaches the target, by halving."""
    low, high = 0.0, 1.0
    while high - low > 1e-10 * min(low, 1 - high) + 1e-15:
        middle = (low + high) / 2
        low, high = (middle, high) if rising(middle) < target else (low, middle)
    return (low + high) / 2


def _beta(x: float, a: float, b: float) -> float:
    """The regularized incomplete beta function, which gives the tails of both laws used here.

    SciPy has it, but is a large install for one function. This is its continued fraction.
    """
    if not 0 < x < 1:
        return float(x >= 1)
    if x > (a + 1) / (a + b + 2):
        return 1 - _beta_fraction(1 - x, b, a)
    return _beta_fraction(x, a, b)


def _beta_fraction(x: float, a: float, b: float) -> float:
    logs = math.lgamma(a + b) - math.lgamma(a) - math.lgamma(b)
    result = math.exp(logs + a * math.log(x) + b * math.log1p(-x)) / a
    c, d = math.inf, 1.0
    for m in range(100_000):
        odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        even = (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2))
        for step in (odd, even):
            c = (1 + step / c) or 1e-300  # never quite 0, which could not be divided by
            d = 1 / ((1 + step * d) or 1e-300)
            result *= c * d
        if abs(c * d - 1) < 1e-13:
            break
    return result
