"""The notebook's cells: who is running one, which widgets each holds, and words for a dead one."""

import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from IPython.core.getipython import get_ipython
from IPython.display import display

from cardkit.markup import Html, tag

ASLEEP = tag(
    "div.ck-asleep",
    tag("b", "This part of the page is not running. "),
    "Run this cell to bring it back. If it fails, run the cells above it first.",
    hidden="",
)
# For a widget that the kernel no longer has, JupyterLab's output is bare text: "model not found",
# which has an extra class, or else "Loading widget..." for ever. These rules hide our words before
# an output that has more than text, put them in place of the error, and add them to a long wait.
WORDS, LOST = ".jp-OutputArea-child:has(> * > .ck-asleep)", ".jp-OutputArea-output.jupyter-widgets"
SWAP = f"""
{WORDS}:has(+ * > .jp-OutputArea-output > *),
{WORDS} + :has(> {LOST}):not(:has(> {LOST} > *)) {{ display: none }}
{WORDS}:not(:has(+ * > {LOST})) {{ animation: ck-wait 6s }}
@keyframes ck-wait {{ from, to {{ position: absolute; visibility: hidden }} }}
.jp-OutputArea-child .ck-asleep {{ display: block !important; margin: 6px 0; padding: 8px 14px;
  border: 1px dashed var(--jp-border-color1); border-radius: 10px }}
"""


class Held(Protocol):
    """As much of a widget as a cell knows."""

    replaced: Any

    def hand_over(self, successor: Any) -> None: ...


@dataclass
class Cell:
    run: str = ""  # the latest that made or showed a widget,
    widgets: list[Held] = field(default_factory=list)  # and those widgets
    earlier: list[Held] = field(default_factory=list)  # replaced, and with no successor yet


_cells: dict[str, Cell] = {}


def _request() -> dict[str, Any]:
    return getattr(get_ipython(), "parent_header", None) or {}


def someone_is_here() -> bool:
    """Is a person running this cell? nbval and nbclient say that nobody could answer input()."""
    return sys.platform == "emscripten" or bool(_request().get("content", {}).get("allow_stdin"))


def notebook_name() -> str:
    names = getattr(get_ipython(), "user_ns", {})
    # JupyterLite does not tell a kernel its notebook's name, so there a folder shares one.
    return Path(names.get("__session__") or names.get("__vsc_ipynb_file__") or "all").stem


def is_batch() -> bool:
    """Is a program, such as the marker, running this notebook?"""
    return bool(_request()) and not someone_is_here()


def hold(widget: Held) -> None:
    """The running cell makes or shows this widget. What its last run held is replaced, unless
    another cell holds it too, and each new widget succeeds the next old one of its kind."""
    widget.replaced, about = False, _request().get("metadata", {})
    if not (name := about.get("cellId") or about.get("colab", {}).get("cell_id")):
        return
    cell, run = _cells.setdefault(name, Cell()), _request()["header"]["msg_id"]
    if cell.run != run:
        last, cell.run, cell.widgets = cell.widgets, run, []
        elsewhere = {each for other in _cells.values() for each in other.widgets}
        cell.earlier = [each for each in last if each not in elsewhere and each is not widget]
        for each in cell.earlier:
            each.replaced = True
    if widget not in cell.widgets:
        cell.widgets.append(widget)
        for each in cell.earlier:
            # By name, since anywidget makes a class for each widget.
            if each.replaced and type(each).__name__ == type(widget).__name__:
                cell.earlier.remove(each)
                each.hand_over(widget)
                break


def leave_words_for_tomorrow() -> None:
    """An output to go before a widget's. It is hidden unless the widget is lost."""
    if someone_is_here():
        output = {"text/html": ASLEEP + tag("style", Html(SWAP)), "text/plain": ""}
        display(output, raw=True)  # type: ignore[no-untyped-call]
