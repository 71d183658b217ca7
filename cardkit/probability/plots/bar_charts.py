"""Bar charts of distributions: one alone, simulated against exact, prior beside posterior."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from numbers import Real
from textwrap import shorten
from typing import TYPE_CHECKING, Any

from cardkit.errors import CardkitError
from cardkit.probability.distribution import Distribution
from cardkit.probability.outcomes import as_event, decimal, label, percent
from cardkit.probability.plots.plot import BLUE, INK, ORANGE, SIZE, TYPE, Plot, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_NAMED = 12
MAX_BARS = 120
BINS = 40


def plot_distribution(
    distribution: Any,
    highlight: Any = None,
    *,
    bell: bool = False,
    title: str = "",
    xlabel: str = "outcome",
    alt: str = "",
    ax: Axes | None = None,
) -> Plot:
    """Bars for a distribution or a simulation. `highlight` is an event; `bell` adds that curve."""
    chances = _chances(distribution)
    chart = _Chart([chances])
    words = _describe(chances)
    marked = {}
    if highlight is not None:
        happens = as_event(highlight, chances)
        marked = {outcome: p for outcome, p in chances.items() if happens(outcome)}
        finding = f"The marked bars add up to {percent(sum(marked.values()))}"
        words += f" {finding}." if title else ""
    elif chart.binned:
        finding = f"The mean is {decimal(_mean_and_sd(chances)[0])}"
    elif len(chances) > 1 and len(set(chances.values())) == 1:
        finding = "All outcomes are equally likely"
    elif list(chances.values()).count(max(chances.values())) == 1:
        finding = f"The likeliest outcome is {_short(chances.mode())}"
    else:
        finding = f"No outcome is likelier than {_short(chances.mode())}"
    title = title or finding
    plot = chart.plot(title, xlabel, alt or f"Bar chart of {xlabel}. {words}", ax)
    chart.bars(plot, chances, color=BLUE, numbers=not bell)  # the curve would cross them
    if highlight is not None:
        total = f"marked: {percent(sum(marked.values()))}"
        chart.bars(plot, marked, color=ORANGE, hatch="//", label=total)
    if bell:
        mean, sd = _mean_and_sd(chances) if chart.numeric else (0, 0)
        if not sd:
            raise CardkitError("A bell curve needs outcomes that are numbers, and that vary.")
        xs = [mean + sd * i / 25 for i in range(-100, 101)]
        peak = chart.step / (sd * math.sqrt(2 * math.pi))
        ys = [peak * math.exp(-(((x - mean) / sd) ** 2) / 2) for x in xs]
        plot.ax.plot(xs, ys, color=INK, label="bell curve")
    if bell or highlight is not None:
        plot.legend()
    return plot


def plot_simulation(
    simulated: Any,
    exact: Any,
    *,
    title: str = "",
    xlabel: str = "outcome",
    alt: str = "",
    ax: Axes | None = None,
) -> Plot:
    """The shares that a simulation found, as bars, under a mark for each exact chance."""
    shares, chances = _chances(simulated), _chances(exact)
    chart = _Chart([chances, shares])
    gap = max(abs(a - b) for a, b in zip(*map(chart.heights, (shares, chances)), strict=True))
    title = title or f"Each bar is within {math.ceil(1000 * gap) / 10:g} points of the exact chance"
    words = f"Bars of simulated {xlabel}, with marks for the exact chances. {_describe(chances)}"
    plot = chart.plot(title, xlabel, alt or words, ax)
    trials = len(simulated) if isinstance(simulated, Sequence) else shares.ways()
    chart.bars(plot, shares, color=ORANGE, label=f"simulated ({trials:,})")
    points = (chart.places, chart.heights(chances))
    size = 8 if len(chart.places) < 30 else 3.5
    style = {"linestyle": "", "marker": "D", "markersize": size, "color": INK, "label": "exact"}
    plot.ax.plot(*(points if chart.numeric else points[::-1]), clip_on=False, **style)
    plot.legend()
    return plot


def plot_update(
    prior: Any,
    posterior: Any,
    *,
    labels: tuple[str, str] = ("before", "after"),
    title: str = "",
    xlabel: str = "hypothesis",
    alt: str = "",
    ax: Axes | None = None,
) -> Plot:
    """Prior beside posterior; or, with other labels, any two distributions."""
    if not isinstance(labels, tuple | list) or len(labels) != 2:
        raise CardkitError("labels is two names, such as ('before', 'after').")
    before, after = _chances(prior), _chances(posterior)
    chart = _Chart([before, after])
    top = after.mode()
    change = f"{_short(top)} goes from {percent(before[top])} to {percent(after[top])}"
    words = f"Paired bars. {labels[0]}: {_describe(before)} {labels[1]}: {_describe(after)}"
    plot = chart.plot(title or f"The chance of {change}", xlabel, alt or words, ax)
    hatch = "//" if len(chart.places) < 30 else None
    chart.bars(plot, before, -1, True, color=ORANGE, hatch=hatch, label=literal(labels[0]))
    chart.bars(plot, after, 1, True, color=BLUE, label=literal(labels[1]))
    plot.legend()
    return plot


class _Chart:
    """Where the bars go: numbers stand along a line, and names lie in rows."""

    def __init__(self, series: Sequence[Distribution]) -> None:
        outcomes = list(dict.fromkeys(outcome for each in series for outcome in each))
        self.numeric = all(_is_number(outcome) for outcome in outcomes)
        self.place: Callable[[Any], float] = float
        self.step, self.names, self.binned = 1.0, [], False
        if self.numeric:
            self._along_a_line(sorted(map(float, outcomes)))
        else:
            if len(outcomes) > MAX_NAMED:
                outcomes.sort(key=lambda outcome: -max(each[outcome] for each in series))
            rows = {outcome: row for row, outcome in enumerate(outcomes[:MAX_NAMED])}
            self.place = lambda outcome: rows.get(outcome, MAX_NAMED)
            self.names = [_short(outcome) for outcome in rows]
            if others := len(outcomes) - len(rows):
                self.names.append(f"{others:,} more")
        self.places = sorted(set(map(self.place, outcomes)))

    def _along_a_line(self, xs: list[float]) -> None:
        span = xs[-1] - xs[0]
        self.step = min((b - a for a, b in pairwise(xs) if b - a > span * 1e-12), default=1.0)
        if span / self.step > MAX_BARS:
            # A bin holds a whole number of steps, or some would catch more than others.
            step, each = self.step, math.ceil(span / self.step / BINS)
            start, self.step, self.binned = xs[0] - step / 2, step * each, True
            self.place = lambda x: start + ((float(x) - start) // self.step + 0.5) * self.step

    def heights(self, chances: Any) -> list[float]:
        found: Counter[float] = Counter()
        for outcome, p in chances.items():
            found[self.place(outcome)] += float(p)  # type: ignore[assignment]
        return [found[place] for place in self.places]

    def plot(self, title: str, name: str, alt: str, ax: Axes | None) -> Plot:
        if self.numeric:
            grouped = f" (in groups {self.step:.3g} wide)" if self.binned else ""
            plot = Plot(title, name + grouped, "chance", alt=alt, ax=ax)
            if self.step >= 1:
                plot.ax.locator_params(axis="x", integer=True, min_n_ticks=1)
            if plot._own and self.step == 1 and self.places[-1] - self.places[0] <= 16:
                plot.ax.set_xticks(self.places)
            if plot._own and len(self.places) == 1:  # or the one bar would fill the plot
                plot.ax.set_xlim(self.places[0] - 3, self.places[0] + 3)
        else:
            size = (SIZE[0], max(3.2, 1.4 + 0.42 * len(self.names)))
            plot = Plot(title, "chance", name, alt=alt, ax=ax, size=size)
            plot.ax.set_yticks(self.places, list(map(literal, self.names)))
            plot.ax.yaxis.set_inverted(True)
            plot.ax.margins(x=0.15)
        plot.percents("y" if self.numeric else "x")
        return plot

    def bars(
        self, plot: Plot, chances: Any, side: int = 0, numbers: bool = False, **style: Any
    ) -> None:
        width, heights = self.step * (0.42 if side else 0.84), self.heights(chances)
        places = [place + side * width / 2 for place in self.places]
        draw = plot.ax.bar if self.numeric else plot.ax.barh
        drawn = draw(places, heights, width, edgecolor="white", linewidth=0, **style)
        span = (self.places[-1] - self.places[0]) / width
        if numbers and not (self.numeric and (span > 12 or not plot._own)):
            texts = [percent(h) if h >= 0.001 or not self.numeric else "" for h in heights]
            plot.ax.bar_label(drawn, texts, padding=3, fontsize=TYPE - 2, color=INK)
            plot.ax.margins(y=0.1 if self.numeric else 0.03)


def _is_number(outcome: Any) -> bool:
    return isinstance(outcome, Real) and not isinstance(outcome, bool) and math.isfinite(outcome)


def _chances(source: Any) -> Distribution:
    return source if isinstance(source, Distribution) else Distribution(source)


def _short(outcome: Any) -> str:
    text = label(outcome)
    return shorten(text, 40, placeholder="…") if " " in text[:40] else text[:40]


def _describe(chances: Distribution) -> str:
    likeliest = Counter(chances._ways).most_common(3)
    top = [f"{_short(outcome)} at {percent(chances[outcome])}" for outcome, _ in likeliest]
    words = f"Likeliest: {', '.join(top)}."
    if not all(map(_is_number, chances)):
        return words
    mean, span = _mean_and_sd(chances)[0], f"{label(min(chances))} to {label(max(chances))}"
    spread = f"Outcomes run from {span}, with mean {decimal(mean)}."
    return f"{words} {spread}" if len(chances) <= MAX_BARS else spread


def _mean_and_sd(chances: Distribution) -> tuple[float, float]:
    """In floats, which are quick even for a million simulated outcomes."""
    pairs = [(float(x), n / chances._total) for x, n in chances._ways.items()]
    mean = math.fsum(x * p for x, p in pairs)
    return mean, math.sqrt(math.fsum((x - mean) ** 2 * p for x, p in pairs))
