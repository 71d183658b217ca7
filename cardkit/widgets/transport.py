"""A viewer in a notebook: one anywidget that carries HTML out and actions in. It knows no game."""

import sys
from operator import attrgetter
from typing import Any

import anywidget
import traitlets
from IPython.core.getipython import get_ipython

from cardkit.screens.style_sheets import static
from cardkit.screens.viewer import Viewer


def someone_is_here() -> bool:
    """Is a person running this cell? nbval and nbclient say that nobody could answer input()."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    return sys.platform == "emscripten" or bool(request.get("content", {}).get("allow_stdin"))


def forwarded(path: str, doc: str | None = None) -> Any:
    """An attribute or a method of a widget that is really its viewer's or its shared state's."""
    return property(attrgetter(path), doc=doc or f"The same as .{path}.")


class ScreenWidget(anywidget.AnyWidget):
    _esm = static("screen.js")
    _css = static("screen.css")
    html = traitlets.Unicode().tag(sync=True)

    error = forwarded("viewer.error", "The last failure that was not bad input.")
    notice = forwarded("viewer.notice", "Why the last action was refused.")
    act = forwarded("viewer.act")
    still = forwarded("viewer.still")

    def __init__(self, viewer: Viewer[Any]) -> None:
        self.viewer, self.shared = viewer, viewer.shared
        super().__init__(html=viewer.html)
        viewer.send = lambda html: self.set_trait("html", html)
        self.on_msg(lambda _widget, message, _buffers: viewer.receive(message))

    def close(self) -> None:
        self.viewer.leave()
        super().close()

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return data | {"text/html": self.still()}, metadata

    def __repr__(self) -> str:
        return f"<cardkit {type(self).__name__}: run this cell in Jupyter to use it>"
