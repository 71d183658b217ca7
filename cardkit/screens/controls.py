"""What drawing is told of a viewer, so that a page offers only what its role allows."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from cardkit.markup import Html, button, tag


class Controls(NamedTuple):
    actions: Collection[str]
    tabs: Sequence[str]
    tab: str  # the one that is open
    switches: Collection[str]  # those that are on
    notice: str

    def button(self, label: Any, do: str, arg: object = "", kind: str = "", **more: Any) -> Html:
        """A button; or nothing, for a role that may not press it."""
        return button(label, do, arg, kind, **more) if do in self.actions else Html()

    def switch(self, label: str, name: str) -> Html:
        return self.button(label, name, aria_pressed=name in self.switches)

    def opener(self, tab: str, label: str = "") -> Html:
        if tab not in self.tabs:
            return Html()
        return button(label or tab, "drawer", tab, aria_expanded=tab == self.tab)

    def open_tab(self, *inside: Any) -> Html:
        box = tag("div.ck-box", inside, role="group", aria_label=f"{self.tab} panel")
        return tag("div", box if self.tab else None)

    def alert(self) -> Html:
        return tag("p.ck-notice", self.notice) if self.notice else Html()
