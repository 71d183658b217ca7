"""Tables with bars, in HTML that takes its colors from the notebook's theme."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from html import escape

MAX_ROWS = 60
MAX_DENOMINATOR = 10**15
BAR = "#3d8fd1"


def bar(share: float, color: str = BAR) -> str:
    """A bar, from 0 to 1 of the full width. As a border it prints and survives sanitizing."""
    style = f"width:{round(180 * share)}px;border-top:12px solid {color}"
    return f'<div style="width:180px"><div style="{style}"></div></div>'


def fraction(above: int, below: int) -> str:
    """A fraction in its lowest terms, or nothing if it is too long to read."""
    value = Fraction(above, below)
    return str(value) if value.denominator < MAX_DENOMINATOR else ""


def table(heads: Sequence[str], rows: Iterable[Sequence[str]], note: str = "") -> str:
    """Rows of text under their headings. A cell past the last heading is HTML, such as a bar."""
    top = "".join(f"<th>{escape(head)}</th>" for head in heads)
    body = "".join(
        "<tr>"
        + "".join(f"<td>{escape(c) if i < len(heads) else c}</td>" for i, c in enumerate(row))
        + "</tr>"
        for row in rows
    )
    # The class keeps MathJax from reading a dollar sign in an outcome as mathematics.
    return (
        '<div class="tex2jax_ignore mathjax_ignore"><table style="margin-left:0;font-size:1em">'
        f"<thead><tr>{top}</tr></thead><tbody>{body}</tbody></table>"
        f"{f'<p>{escape(note)}</p>' if note else ''}</div>"
    )
