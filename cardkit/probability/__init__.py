"""Chances three ways: counted exactly, as a formula, and simulated; and pictures of them."""

from cardkit.inputs import exact
from cardkit.probability.deadwood import deadwood_distribution, deadwoods, deal_many
from cardkit.probability.distribution import Distribution
from cardkit.probability.draw import Deal, Draw
from cardkit.probability.formula_steps import steps
from cardkit.probability.formulas import binomial_law, choose, hypergeometric
from cardkit.probability.intervals import Estimate, mean_interval, proportion_interval
from cardkit.probability.outcomes import percent
from cardkit.probability.plots.bar_charts import plot_distribution, plot_simulation, plot_update
from cardkit.probability.plots.curves_and_trees import (
    plot_estimates,
    plot_formula,
    plot_running,
    plot_tree,
)
from cardkit.probability.plots.plot import Plot
from cardkit.probability.progress import progress_bar
from cardkit.probability.simulation import Comparison, Simulation, compare, simulate

__all__ = [
    "Comparison",
    "Deal",
    "Distribution",
    "Draw",
    "Estimate",
    "Plot",
    "Simulation",
    "binomial_law",
    "choose",
    "compare",
    "deadwood_distribution",
    "deadwoods",
    "deal_many",
    "exact",
    "hypergeometric",
    "mean_interval",
    "percent",
    "plot_distribution",
    "plot_estimates",
    "plot_formula",
    "plot_running",
    "plot_simulation",
    "plot_tree",
    "plot_update",
    "progress_bar",
    "proportion_interval",
    "simulate",
    "steps",
]
