"""One plot in cardkit's style: large type, safe colors, and alt text that reaches the page."""

from __future__ import annotations

from base64 import b64encode
from functools import partial
from io import BytesIO
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING, Any

from cardkit import files
from cardkit.errors import CardkitError, quoted, unknown
from cardkit.markup import tag

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# From Okabe and Ito's palette, which color-blind readers can tell apart.
BLUE, ORANGE = "#0072b2", "#e69f00"
COLORS = (BLUE, ORANGE, "#009e73", "#cc79a7", "#d55e00", "#56b4e9")
DASHES = ("-", "--", "-.", ":", (0, (5, 1)), (0, (3, 1, 1, 1, 1, 1)))
INK, GRAY = "#1d1d1f", "#c9cdd2"
SIZE, TYPE, DPI, PIXELS = (8.0, 4.2), 13, 150, 90  # PIXELS: to an inch, on the page


class Plot:
    """Labeled axes, `.ax`, that show themselves as the last line of a cell.

    The plot is dark on its own white ground, so it reads alike in a light or a dark theme. Given
    `ax`, it draws there, and its alt text goes with that figure.

    >>> plot = Plot("Squares grow ever faster", "n", "n squared", alt="A curve bending upward.")
    >>> lines = plot.ax.plot([0, 1, 4, 9])
    >>> plot
    <Plot: Squares grow ever faster. A curve bending upward.>
    """

    def __init__(
        self,
        title: str = "",
        xlabel: str = "",
        ylabel: str = "",
        *,
        alt: str = "",
        ax: Axes | None = None,
        size: tuple[float, float] = SIZE,
    ) -> None:
        from matplotlib.axes import Axes
        from matplotlib.figure import Figure

        if not isinstance(ax, Axes | None):
            raise CardkitError(f"ax= takes one set of Matplotlib axes, not {quoted(ax)}.")
        self._own = ax is None
        # A figure that pyplot does not know of is freed as soon as it is dropped.
        self.ax: Any = ax or Figure(size, facecolor="white").subplots()
        if self._own:
            self.ax.figure.figure.set_layout_engine("constrained", w_pad=0.12, h_pad=0.12)
        stop = "" if not title or title[-1] in ".?!" else "."
        self.alt = f"{title}{stop} {alt}".strip()
        self._style(title, xlabel, ylabel)
        vars(self.ax)["cardkit_alt"] = self.alt
        if not self._own:
            # IPython asks a figure for HTML before it settles for a picture with no alt text.
            figure = self.ax.figure.figure
            vars(figure)["_repr_html_"] = partial(_figure_html, figure)

    def _style(self, title: str, xlabel: str, ylabel: str) -> None:
        ax = self.ax
        inches = ax.figure.figure.get_figwidth() * ax.get_position().width
        wrapped = fill(literal(title), max(20, int(inches * 8.5)))
        ax.set_title(wrapped, fontsize=TYPE + 2, fontweight="bold", color=INK, pad=10)
        ax.set_xlabel(literal(xlabel), fontsize=TYPE, color=INK)
        ax.set_ylabel(literal(ylabel), fontsize=TYPE, color=INK)
        ax.tick_params(labelsize=TYPE, colors=INK)
        ax.spines[["top", "right"]].set_visible(False)
        ax.spines[["left", "bottom"]].set_color(INK)
        ax.set(facecolor="white", axisbelow=True)
        ax.set_prop_cycle(color=COLORS, linestyle=DASHES, linewidth=[2.5] * len(COLORS))

    def legend(self) -> None:
        """Name whatever was drawn with a label=."""
        self.ax.legend(fontsize=TYPE - 1, labelcolor=INK, facecolor="white", edgecolor=GRAY)

    def percents(self, axis: str = "y") -> None:
        """Mark an axis, "x" or "y", in percent."""
        getattr(self.ax, f"{axis}axis").set_major_formatter(lambda p, _: f"{round(100 * p, 9):g}%")
        self.ax.grid(axis=axis, color=GRAY, linewidth=0.6)

    def save(self, path: files.FilePath) -> None:
        """Write the figure as a .png, .svg or .pdf file."""
        if (kind := Path(path).suffix.lower()) not in (kinds := (".png", ".svg", ".pdf")):
            raise unknown("picture format", kind, kinds)
        files.write(path, _render(self.ax.figure.figure, kind[1:]))

    def html(self) -> str:
        """The figure as an <img> with its alt text."""
        figure = self.ax.figure.figure
        return _image(_render(figure), self.alt, figure)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        if not self._own:
            return {"text/plain": ""}  # the figure's owner shows it
        png = _render(self.ax.figure)
        # The bare picture is for exports, such as PDF, that cannot use HTML.
        return {"text/html": _image(png, self.alt, self.ax.figure), "image/png": _text(png)}

    def __repr__(self) -> str:
        return f"<Plot: {self.alt}>"


def literal(text: object) -> str:
    """Text that Matplotlib will not take for mathematics."""
    return str(text).replace("$", r"\$")


def _render(figure: Any, kind: str = "png", **options: Any) -> bytes:
    figure.savefig(data := BytesIO(), format=kind, dpi=DPI, facecolor="white", **options)
    return data.getvalue()


def _text(png: bytes) -> str:
    return b64encode(png).decode()


def _image(png: bytes, alt: str, figure: Any) -> str:
    width, source = f"{figure.get_figwidth() * PIXELS:.0f}", f"data:image/png;base64,{_text(png)}"
    return tag("img", alt=alt, width=width, style="max-width:100%;height:auto", src=source)


def _figure_html(figure: Any) -> str:
    alt = " ".join(vars(ax).get("cardkit_alt", "") for ax in figure.axes).strip()
    return _image(_render(figure, bbox_inches="tight"), alt, figure)
