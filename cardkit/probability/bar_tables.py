"""Tables with bars, in HTML that takes its colors from the notebook's theme."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from cardkit import markup
from cardkit.markup import Html, tag

MAX_ROWS = 60
MAX_DENOMINATOR = 10**15
BAR = "#3d8fd1"


def bar(share: float, color: str = BAR) -> Html:
    """A bar, from 0 to 1 of the full width. As a border it prints and survives sanitizing."""
    filled = tag("div", style=f"width:{share:.1%};border-top:12px solid {color}")
    return tag("div", filled, style="width:180px;max-width:16vw")  # shorter on a phone


def fraction(above: int, below: int) -> str:
    """A fraction in its lowest terms, or nothing if it is too long to read."""
    value = Fraction(above, below)
    return str(value) if value.denominator < MAX_DENOMINATOR else ""


def table(heads: Sequence[str], rows: Iterable[Sequence[str]], note: str = "") -> Html:
    grid = markup.table(heads, rows, style="margin-left:0;font-size:1em")
    # The class keeps MathJax from reading a dollar sign in an outcome as mathematics.
    return tag("div.tex2jax_ignore.mathjax_ignore", grid, tag("p", note) if note else None)
