"""Chances three ways: counted exactly, as a formula, and simulated; and pictures of them."""

from cardkit.probability.distribution import Distribution
from cardkit.probability.draw import Deal, Draw
from cardkit.probability.formulas import binomial_law, choose, hypergeometric
from cardkit.probability.intervals import Estimate, mean_interval, proportion_interval
from cardkit.probability.progress import progress_bar
from cardkit.probability.values import exact, percent

__all__ = [
    "Deal",
    "Distribution",
    "Draw",
    "Estimate",
    "binomial_law",
    "choose",
    "exact",
    "hypergeometric",
    "mean_interval",
    "percent",
    "progress_bar",
    "proportion_interval",
]
