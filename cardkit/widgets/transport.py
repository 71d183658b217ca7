"""A viewer in a notebook: one anywidget that carries HTML out and actions in. It knows no game."""

import gzip
import json
from base64 import b64encode
from functools import cache
from operator import attrgetter
from pathlib import Path
from typing import Any, ClassVar, Protocol
from uuid import uuid4
from weakref import WeakSet

import anywidget
import ipywidgets
import traitlets

from cardkit.markup import tag
from cardkit.screens import style_sheets
from cardkit.screens.saving_and_resuming import Resumable
from cardkit.screens.viewer import Viewer
from cardkit.widgets import cells

REPLACED = tag(
    "p.ck-box",
    tag("b", "This was replaced when its cell was run again. "),
    "Run the cell to bring back the latest.",
)
_live: "WeakSet[ScreenWidget]" = WeakSet()
MAX_PAGE = 32_000  # bytes in a widget's state
LOADING = tag("div", tag("p", "Loading…", data_do="resend", data_after=0), data_stamp=-1)


def forwarded(path: str, doc: str | None = None) -> Any:
    """An attribute or a method of a widget that is really its viewer's or its shared state's."""
    return property(attrgetter(path), doc=doc or f"The same as .{path}.")


def beside(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


class Assets(ipywidgets.Widget):  # type: ignore[misc]
    """The scripts, styles and card art. A page fetches every widget's whole state when it loads,
    so all screens share this one. A message would not do: a busy kernel could not answer it."""

    packed = traitlets.Unicode().tag(sync=True)


@cache
def _assets() -> Assets:
    styles, screen = style_sheets.styles() + beside("notebook.css"), style_sheets.script()
    text = json.dumps({"styles": styles, "screen": screen, "notebook": beside("notebook.js")})
    return Assets(packed=b64encode(gzip.compress(text.encode(), mtime=0)).decode())


class OpenRoom(Protocol):
    """It puts something under each widget that has anything for the class."""

    def under(self, widget: "ScreenWidget") -> str: ...
    def pressed(self, widget: "ScreenWidget", message: dict[str, Any]) -> bool: ...


class ScreenWidget(anywidget.AnyWidget):
    _esm = beside("loader.js")
    assets = traitlets.Instance(Assets).tag(sync=True, **ipywidgets.widget_serialization)
    own_id = traitlets.Unicode().tag(sync=True)  # which anywidget does not tell its script
    html = traitlets.Unicode().tag(sync=True)
    # A saved notebook may still name a replaced widget, so that is emptied and not closed.
    replaced = traitlets.Bool(False)
    successor = traitlets.Unicode().tag(sync=True)  # the id of the widget to show in its place

    for_class: Any = None  # what a room makes an activity of
    _room: ClassVar[OpenRoom | None] = None

    error = forwarded("viewer.error", "The last failure that was not bad input.")
    notice = forwarded("viewer.notice", "Why the last action was refused.")
    act = forwarded("viewer.act")
    still = forwarded("viewer.still")

    def __init__(self, viewer: Viewer[Any]) -> None:
        self.viewer, self.shared = viewer, viewer.shared
        if isinstance(self.shared, Resumable) and cells.is_batch():
            self.shared.keeping = False
        if _assets().comm is None:  # someone has closed all widgets
            _assets.cache_clear()
        own_id = uuid4().hex
        super().__init__(model_id=own_id, own_id=own_id, html=viewer.html, assets=_assets())
        _live.add(self)
        self.draw()
        viewer.send = self.draw
        self.observe(self.draw, "replaced")
        self.on_msg(self._receive)
        cells.hold(self)
        if self.get_state()["html"] == LOADING:
            self.send_state("html")

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> Any:
        """The whole state leaves out a large page, such as a plot, which is then asked for."""
        state = super().get_state(key, drop_defaults)
        if key is None and len(json.dumps(self.html)) > MAX_PAGE:
            state["html"] = LOADING
        return state

    def draw(self, _: object = None) -> None:
        below = self._room.under(self) if self._room and self.for_class is not None else ""
        self.html = REPLACED if self.replaced else self.viewer.html + below
        if not self.replaced:
            self.successor = ""

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        if "ping" in message:
            self.send({"pong": True})
        elif message.get("do") == "resend":
            self.send_state("html")
        elif not self.replaced and not (self._room and self._room.pressed(self, message)):
            self.viewer.receive(message)

    @staticmethod
    def tell_of(room: OpenRoom | None) -> None:
        ScreenWidget._room = room
        for widget in list(_live):
            widget.draw()

    def hand_over(self, successor: "ScreenWidget") -> None:
        self.successor = successor.own_id

    def about_to_show(self) -> None:
        cells.hold(self)
        cells.leave_words_for_tomorrow()

    def close(self) -> None:
        self.viewer.leave()
        super().close()

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        self.about_to_show()
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return data | {"text/html": self.still()}, metadata

    def __repr__(self) -> str:
        return f"<cardkit {type(self).__name__}: run this cell in Jupyter to use it>"
