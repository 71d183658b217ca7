"""Plots of estimates, formulas and trees."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from textwrap import fill
from typing import TYPE_CHECKING, Any

from cardkit.errors import CardkitError, listed
from cardkit.inputs import exact as as_exact
from cardkit.probability.distribution import Distribution
from cardkit.probability.intervals import Estimate, mean_interval
from cardkit.probability.outcomes import as_event, decimal, label, percent, several
from cardkit.probability.plots.plot import BLUE, INK, ORANGE, SIZE, TYPE, Plot, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_LEAVES = 24
MAX_POINTS = 1000


def plot_running(
    simulated: Iterable[Any],
    exact: Any = None,
    *,
    event: Any = None,
    title: str = "",
    ylabel: str = "estimate so far",
    alt: str = "",
    ax: Axes | None = None,
) -> Plot:
    """The mean so far, or the share of an event, in its 95% band as the trials mount up."""
    values = list(several(simulated, "the result of simulate()"))
    if event is not None:
        values = list(map(bool, map(as_event(event, values), values)))
    last = mean_interval(values)
    counts = sorted({round(len(values) ** (i / 60)) for i in range(61)})
    counts = counts if last.is_proportion else [n for n in counts if n >= min(5, len(values))]
    found = [mean_interval(values[:n]) for n in counts]
    words = f"A running estimate in a band that narrows, ending at {last}."
    truth = None if exact is None else float(as_exact(exact))
    words += "" if truth is None else f" The exact value is {last.text(truth)}."
    title = title or f"At trial {len(values):,} the estimate is {last.text(last.value)}"
    plot = Plot(title, "trials (logarithmic scale)", ylabel, alt=alt or words, ax=ax)
    low, high = [e.low for e in found], [e.high for e in found]
    plot.ax.fill_between(counts, low, high, color=BLUE, alpha=0.22, lw=0, label="95% interval")
    plot.ax.plot(counts, [e.value for e in found], color=BLUE, label="estimate")
    if truth is not None:
        plot.ax.axhline(truth, color=INK, ls="--", lw=2, label=f"exact: {last.text(truth)}")
    plot.ax.set_xscale("log")
    plot.ax.xaxis.set_major_formatter("{x:,.0f}")
    plot.ax.tick_params(which="minor", labelbottom=False)
    plot.ax.margins(x=0)
    if last.is_proportion:
        plot.percents()
    plot.legend()
    return plot


def plot_estimates(
    estimates: Mapping[Any, Estimate],
    reference: Any = None,
    *,
    title: str = "",
    xlabel: str = "estimate",
    alt: str = "",
    ax: Axes | None = None,
) -> Plot:
    """Named estimates with their error bars, and a line at a reference value."""
    found = list(estimates.values()) if isinstance(estimates, Mapping) else []
    if not found or not all(isinstance(each, Estimate) for each in found):
        raise CardkitError("Give a dict of estimates, such as {'swap': results.mean()}.")
    words = "Error bars. " + " ".join(f"{name}: {each}." for name, each in estimates.items())
    title = title or f"The highest estimate: {max(estimates, key=lambda n: estimates[n].value)}"
    xlabel += f", with {100 * found[0].level:g}% interval"
    size = (SIZE[0], min(12, 1.7 + 0.5 * len(found)))
    plot, rows = Plot(title, xlabel, alt=alt or words, ax=ax, size=size), range(len(found))
    reach = [[e.value - e.low for e in found], [e.high - e.value for e in found]]
    style = {"color": BLUE, "marker": "o", "ms": 9, "ls": "", "elinewidth": 2.5, "capsize": 6}
    plot.ax.errorbar([e.value for e in found], rows, xerr=reach, **style)
    plot.ax.set_yticks(rows, list(map(literal, estimates)))
    plot.ax.set_ylim(len(found) - 0.4, -0.6)
    if reference is not None:
        plot.ax.axvline(float(as_exact(reference)), color=INK, ls="--", lw=2)
    if all(each.is_proportion for each in found):
        plot.percents("x")
    return plot


def plot_formula(
    formula: Any,
    values: Iterable[Any],
    *,
    title: str = "",
    xlabel: str = "",
    ylabel: str = "chance",
    alt: str = "",
    ax: Axes | None = None,
) -> Plot:
    """A formula of one symbol, or a function, at these values; or several, in a dict by name."""
    values = several(values, "range(1, 14)")
    if not 1 <= len(values) <= MAX_POINTS:
        raise CardkitError(f"Give from 1 to {MAX_POINTS:,} values, such as range(1, 14).")
    xs = [as_exact(x) for x in values]
    named = formula if isinstance(formula, Mapping) else {"the curve": formula}
    curves = {name: [_value_at(each, x) for x in xs] for name, each in named.items()}
    if not curves:
        raise CardkitError("There is no formula to plot. Give at least one.")
    symbols = {str(s) for each in named.values() for s in getattr(each, "free_symbols", ())}
    xlabel = xlabel or listed(sorted(symbols)) or "x"
    chances = ylabel.startswith("chance") and all(0 <= y <= 1 for c in curves.values() for y in c)
    show = percent if chances else decimal
    words = f"Line chart, as {xlabel} goes from {decimal(xs[0])} to {decimal(xs[-1])}: " + listed(
        f"{name} goes from {show(ys[0])} to {show(ys[-1])} (highest {show(max(ys))}, "
        f"at {decimal(xs[ys.index(max(ys))])})"
        for name, ys in curves.items()
    )
    title = title or f"How the {ylabel} changes with {xlabel}"
    plot = Plot(title, xlabel, ylabel, alt=alt or words + ".", ax=ax)
    whole_numbers = all(x.denominator == 1 for x in xs)
    for name, ys in curves.items():
        marker = "o" if whole_numbers and len(xs) <= 30 else ""
        plot.ax.plot(list(map(float, xs)), ys, marker=marker, label=literal(name))
    plot.ax.locator_params(axis="x", integer=whole_numbers)
    if chances:
        plot.percents()
        plot.ax.set_ylim(bottom=0)
    if isinstance(formula, Mapping):
        plot.legend()
    return plot


def _value_at(formula: Any, x: Fraction) -> float:
    symbols = sorted(getattr(formula, "free_symbols", ()), key=str)
    if len(symbols) > 1:
        raise CardkitError(
            f"The formula has the symbols {listed(symbols)}. Give all but one a value with .subs()."
        )
    if symbols:
        y = formula.subs(symbols[0], x).doit()
    else:
        y = formula(int(x) if x.denominator == 1 else x) if callable(formula) else formula
    try:
        if math.isfinite(y):
            return float(y)
    except TypeError:
        pass
    raise CardkitError(f"The formula gives no number at {x}. Leave that value out.")


def plot_tree(
    paths: Any,
    highlight: Any = None,
    *,
    title: str = "",
    alt: str = "",
    ax: Axes | None = None,
) -> Plot:
    """A probability tree, from joint outcomes such as `prior.then(step)` gives.

    Each branch shows its chance given the path so far. `highlight` is an event.
    """
    paths = Distribution(paths)
    leaves = paths.map(_flat)
    depth = max(map(len, leaves))
    if len(leaves) > MAX_LEAVES or not 1 <= depth <= 5 or min(map(len, leaves)) != depth:
        raise CardkitError(
            f"A tree can show up to {MAX_LEAVES} paths that all have the same 1 to 5 steps. "
            "Group the outcomes with .map()."
        )
    happens = as_event([] if highlight is None else highlight, paths)
    marked = {_flat(path) for path in paths if happens(path)}
    # Paths that begin alike lie together, in the order in which they first appear.
    nodes = list(dict.fromkeys(path[:n] for path in leaves for n in range(depth + 1)))
    rows = sorted(leaves, key=lambda path: [nodes.index(path[: n + 1]) for n in range(depth)])
    words = "; ".join(f"{' then '.join(map(label, p))}: {percent(leaves[p])}" for p in rows)
    share = f"The marked paths add up to {percent(sum(leaves[p] for p in marked))}"
    title = title or (share if marked else "Multiply along a path to get its chance")
    size = (max(SIZE[0], 2.6 * depth + 1.5), max(3.4, 1 + 0.6 * len(rows)))
    plot = Plot(title, alt=alt or f"A probability tree. {words}.", ax=ax, size=size)

    def below(node: tuple[Any, ...]) -> list[tuple[Any, ...]]:
        return [path for path in rows if path[: len(node)] == node]

    def height(node: tuple[Any, ...]) -> float:
        return sum(map(rows.index, below(node))) / len(below(node))

    def write(x: float, y: float, text: str, edge: str, **style: Any) -> None:
        box = {"boxstyle": "round,pad=0.25", "facecolor": "white", "edgecolor": edge, "lw": 1.5}
        style = {"ha": "center", "va": "center", "color": INK, "fontsize": TYPE} | style
        plot.ax.text(x, y, literal(text), bbox=box, **style)

    for node in nodes[1:]:
        x, y, parent = len(node), height(node), node[:-1]
        chosen = not marked.isdisjoint(below(node))
        color, width, layer = (ORANGE, 4.5, 2) if chosen else (BLUE, 1.8, 1)
        start = x - 1 + 0.18 if parent else 0
        line = ([x - 1, start, x - 0.18, x], [height(parent), height(parent), y, y])
        plot.ax.plot(*line, color=color, ls="-", lw=width, zorder=layer)
        given = leaves.probability(below(node)) / leaves.probability(below(parent))
        write((start + x - 0.18) / 2, (height(parent) + y) / 2, _odds(given), "none", fontsize=12)
        write(x, y, fill(label(node[-1])[:40], 12), color)
        if x == depth:
            weight = "bold" if chosen else "normal"
            write(x + 0.35, y, percent(leaves[node]), "none", ha="left", fontweight=weight)
    plot.ax.set(xlim=(-0.05, depth + 0.75), ylim=(len(rows) - 0.5, -0.5))
    plot.ax.set_axis_off()
    return plot


def _flat(path: Any) -> tuple[Any, ...]:
    """Each .then() nests the path so far: ((a, b), c)."""
    if type(path) is not tuple:
        return (path,)
    return (*_flat(path[0]), *path[1:]) if path else ()


def _odds(chance: Fraction) -> str:
    return str(chance) if chance.denominator < 100 else percent(chance)
