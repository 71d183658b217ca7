"""The base of cardkit's widgets: Python draws the HTML, and the browser sends back clicks."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar

import anywidget
import traitlets
from IPython.core.getipython import get_ipython

from cardkit.errors import CardkitError
from cardkit.markup import Html, tag


def asset(*names: str) -> str:
    """The text of files in this folder."""
    return "\n".join(Path(__file__).with_name(n).read_text(encoding="utf-8") for n in names)


def someone_is_here() -> bool:
    """Is a person running this cell? nbval and nbclient say that nobody could answer input()."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    return sys.platform == "emscripten" or bool(request.get("content", {}).get("allow_stdin"))


class Panel(anywidget.AnyWidget):
    """A subclass has `draw`, `still`, and a method `do_x(arg)` for each action x.

    In the HTML that `draw` returns, panel.js gives these attributes a meaning:

    data-do, data-with   a click, a change of a field or a form's submit calls do_<do>(<with>),
                         with the fields of the enclosing <form> in `self.form`
    data-after           the action happens by itself after this many milliseconds
    data-arrows          the buttons within share one tab stop, and arrow keys move among them
    data-focus           takes the focus when the focused element goes; "now" takes it on arrival
    data-end             is kept scrolled to its end, or to the end of what this selector finds
    """

    _esm = asset("panel.js")
    _css = asset("panel.css")
    html = traitlets.Unicode().tag(sync=True)

    # Actions that are dropped if they were aimed at an earlier position, or are a double click.
    guarded: ClassVar[frozenset[str]] = frozenset()

    def __init__(self) -> None:
        super().__init__()
        self.stamp = 0  # a subclass adds 1 whenever its position changes
        self.notice = ""  # why the last action was refused; `draw` puts `self.alert()` somewhere
        self.error: Exception | None = None  # the last failure that was not bad input
        self.say = ""  # what a screen reader should announce
        self.form: Mapping[str, Any] = {}
        self.shift = False
        self.on_msg(lambda _widget, message, _buffers: self.receive(message))

    def draw(self) -> Html:
        raise NotImplementedError

    def still(self) -> str:
        """HTML for viewers with no kernel, such as GitHub: no style sheet, so text or an <img>."""
        raise NotImplementedError

    def drawn(self) -> None:
        """Work that can wait until an action has been drawn, such as saving."""

    def alert(self) -> Html:
        return tag("p.ck-notice", self.notice) if self.notice else Html()

    def refresh(self) -> None:
        body = self.draw()
        self.html = tag("div", body, data_stamp=self.stamp, data_say=self.notice or self.say)

    def act(self, do: str, arg: object = "", **form: Any) -> None:
        """Do what a click would do."""
        self.receive({"do": do, "with": str(arg), "stamp": self.stamp, "form": form})

    def receive(self, message: Mapping[str, Any]) -> None:
        do = message.get("do")
        if do in self.guarded and (message.get("stamp") != self.stamp or message.get("repeat")):
            return
        self.notice, self.form, self.shift = "", message.get("form", {}), bool(message.get("shift"))
        # Jupyter would show an exception here to nobody.
        try:
            try:
                getattr(self, f"do_{do}")(message.get("with", ""))
            except Exception as error:
                self._report(error)
            self.refresh()
            self.drawn()
        except Exception as error:
            self._report(error)
            self.html = tag("div", self.alert(), "Run the cell again to start afresh.")

    def _report(self, error: Exception) -> None:
        self.notice = str(error)
        if not isinstance(error, CardkitError):
            self.error, self.notice = error, f"That failed with {type(error).__name__}: {error}"

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return data | {"text/html": self.still()}, metadata

    def __repr__(self) -> str:
        return f"<cardkit {type(self).__name__}: run this cell in Jupyter to use it>"
