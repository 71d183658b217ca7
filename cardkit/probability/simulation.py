"""Estimating a chance by trying many times."""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from numbers import Real
from random import Random
from typing import Any

from cardkit.chance import Seed, as_seed
from cardkit.errors import CardkitError, quoted
from cardkit.inputs import whole
from cardkit.markup import tag
from cardkit.probability import bar_tables, intervals, many_trials
from cardkit.probability.distribution import Distribution
from cardkit.probability.intervals import Estimate, mean_interval, proportion_interval
from cardkit.probability.many_trials import Trial
from cardkit.probability.outcomes import MAX_KEPT, as_event, as_function, label, percent, plain

MAX_TRIALS = MAX_KEPT


@dataclass(frozen=True, repr=False)
class Simulation(Sequence[Any]):
    """The outcomes of the trials, in order. It answers as a Distribution does, with Estimates."""

    _outcomes: list[Any]
    seed: Seed
    interrupted: bool = field(default=False, compare=False)

    def __len__(self) -> int:
        return len(self._outcomes)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._outcomes)

    def __getitem__(self, where: Any) -> Any:
        found = self._outcomes[where]
        return replace(self, _outcomes=found) if isinstance(where, slice) else found

    @cached_property
    def distribution(self) -> Distribution:
        """The share of the trials that gave each outcome."""
        return Distribution(self)

    def probability(self, event: Any = True, level: float = 0.95) -> Estimate:
        """The chance of an event; with none given, that the trial returns True."""
        if event is True and (odd := [o for o in self._outcomes[:1000] if o not in (0, 1)]):
            raise CardkitError(
                f"Outcomes such as {quoted(odd[0])} are not True or False. "
                f"Say which event is meant, as in .probability({quoted(odd[0])})."
            )
        happens = as_event(event, self)
        return proportion_interval(sum(1 for o in self if happens(o)), len(self), level)

    def mean(self, function: Callable[..., Any] | None = None, level: float = 0.95) -> Estimate:
        """The expected value of the outcome, or of a function of it."""
        return mean_interval(self if function is None else self.map(function), level)

    def map(self, function: Callable[..., Any]) -> Simulation:
        """The same trials, with a function applied to each outcome."""
        return replace(self, _outcomes=list(map(plain, map(as_function(function), self))))

    def given(self, event: Any) -> Simulation:
        """Only the trials in which the event happened."""
        if not (kept := list(filter(as_event(event, self), self))):
            raise CardkitError(
                f"That never happened in {len(self):,} trials, so it is rare or impossible. "
                "Check the condition, or run more trials."
            )
        return replace(self, _outcomes=kept)

    def _summary(self) -> str:
        summary = f"{intervals.trials_in_words(len(self))}, seed {self.seed!r}"
        return f"stopped after {summary}" if self.interrupted else summary

    def __repr__(self) -> str:
        return f"<Simulation: {self._summary()}>"

    def _repr_html_(self) -> str | None:
        note = f"Simulated: {self._summary()}."
        try:
            most = bar_tables.MAX_ROWS
            few = len(set(self[:1000])) <= most and len(set(self)) <= most
        except TypeError:
            return None
        if few and self:
            shares, rows = self.distribution, []
            for outcome, share in shares.items():
                found = proportion_interval(times := int(share * len(self)), len(self))
                span = f"{percent(found.low)} to {percent(found.high)}"
                bar = bar_tables.bar(float(share / shares[shares.mode()]))
                rows.append((label(outcome), f"{times:,}", percent(share), span, bar))
            return bar_tables.table(("outcome", "times", "share", "95% interval"), rows, note)
        if self and all(isinstance(o, Real) and math.isfinite(o) for o in self):
            summary = [(str(self.mean()), label(min(self)), label(max(self)))]
            return bar_tables.table(("mean", "lowest", "highest"), summary, note)
        return tag("p", f"{note} Too many outcomes to list: group them with .map().")


def simulate(
    trial: Trial,
    trials: int = 10_000,
    seed: Seed | None = None,
    executor: Executor | None = None,
    *,
    progress: bool | None = None,
) -> Simulation:
    """Run `trial(rng)` many times. A seed gives the same outcomes with or without an executor.

    A long run shows a progress bar, and one that is interrupted returns the trials that it has.

    >>> from cardkit.probability import Draw
    >>> hearts = simulate(lambda rng: Draw(1).deal(rng)[0].suit == "hearts", 1000, seed=1)
    >>> 1 / 4 in hearts.probability()
    True
    """
    _check(trial)
    trials, seed = whole(trials, "The number of trials", 1, MAX_TRIALS), as_seed(seed)
    outcomes = many_trials.run(trial, trials, seed, executor, progress)
    return Simulation(outcomes, seed, interrupted=len(outcomes) < trials)


@dataclass(frozen=True, repr=False)
class Comparison:
    """Two trials run on the same deals. Differences are the first less the second."""

    first: Simulation
    second: Simulation

    def __post_init__(self) -> None:
        if len(self.first) != len(self.second):
            raise CardkitError("A comparison needs outcomes in pairs. Give equally many of each.")
        self._variances  # noqa: B018 (refuses outcomes that are not numbers)

    @cached_property
    def _variances(self) -> tuple[float, float]:
        return intervals.moments(self.first)[1], intervals.moments(self.second)[1]

    @cached_property
    def differences(self) -> Simulation:
        pairs = zip(self.first, self.second, strict=True)
        return replace(self.first, _outcomes=[a - b for a, b in pairs])

    @cached_property
    def _yes_or_no(self) -> bool:
        return all(outcome in (0, 1) for side in (self.first, self.second) for outcome in side)

    def difference(self, level: float = 0.95) -> Estimate:
        """The mean difference, from the pairs."""
        n, (mean, variance) = len(self.first), intervals.moments(self.differences)
        if not self._yes_or_no:
            return intervals.around(mean, math.sqrt(variance / n), n, level)
        # Bonett and Price: one more pair each way keeps the interval honest when few pairs differ.
        center, variance = intervals.moments([*self.differences, 1, -1])
        wide = intervals.around(center, math.sqrt(variance / (n + 2)), n + 2, level)
        low, high = max(-1, min(mean, wide.low)), min(1, max(mean, wide.high))
        return Estimate(mean, low, high, n, wide.level, is_proportion=True)

    def unpaired(self, level: float = 0.95) -> Estimate:
        """The same difference, with the interval that separate deals would have given."""
        n, mean = len(self.first), intervals.moments(self.differences)[0]
        found = intervals.around(mean, math.sqrt(sum(self._variances) / n), n, level)
        return replace(found, is_proportion=self._yes_or_no)

    def correlation(self) -> float:
        """How closely the two outcomes of a deal go together; 0 if either never varies."""
        a, b = self._variances
        shared = (a + b - intervals.moments(self.differences)[1]) / 2
        return shared / math.sqrt(a * b) if 0 < a * b < math.inf else 0.0

    def p_value(self) -> float:
        """The chance of a difference at least this large, either way, if the two were alike."""
        if self._yes_or_no:
            return intervals.coin_tails(self.differences.count(1), self.differences.count(-1))
        n, (mean, variance) = len(self.first), intervals.moments(self.differences)
        if variance in (0, math.inf):
            return intervals.coin_tails(n if mean else 0, 0)
        return intervals.t_tails(mean / math.sqrt(variance / n), n - 1)

    def __repr__(self) -> str:
        return f"<Comparison: first less second is {self.difference()}>"

    def _repr_html_(self) -> str:
        found = {"first": self.first.mean(), "second": self.second.mean()}
        rows = [
            (name, e.text(e.value), f"{e.text(e.low)} to {e.text(e.high)}")
            for name, e in (found | {"first − second": self.difference()}).items()
        ]
        note = f"On the same deals: {self.first._summary()}."
        return bar_tables.table(("", "mean", "95% interval"), rows, note)


def compare(
    first: Trial,
    second: Trial,
    trials: int = 10_000,
    seed: Seed | None = None,
    executor: Executor | None = None,
    *,
    progress: bool | None = None,
) -> Comparison:
    """Run two trials with the same random numbers, so that they meet the same deals."""
    _check(first)
    _check(second)
    pairs = simulate(partial(_both, first, second), trials, seed, executor, progress=progress)
    return Comparison(pairs.map(lambda pair: pair[0]), pairs.map(lambda pair: pair[1]))


def _both(first: Trial, second: Trial, rng: Random) -> tuple[Any, Any]:
    seed = int(rng.random() * 2**53)
    return first(Random(seed)), second(Random(seed))


def _check(trial: Any) -> None:
    try:
        inspect.signature(trial).bind("rng")
    except ValueError:
        pass  # a built-in function that does not tell what it takes
    except TypeError:
        raise CardkitError(
            "A trial is a function of one argument, the source of chance: def trial(rng): ... "
            "Give its name with no parentheses after it, as in simulate(trial, 1000)."
        ) from None
