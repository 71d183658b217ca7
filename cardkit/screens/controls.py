"""The parts that pages are made of: buttons, tabs and groups."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import quote

from cardkit.markup import Html, button, joined, tag


class Controls(NamedTuple):
    """What drawing is told of a viewer, so that a page offers only what its role allows."""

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
        panel = self.tab and group("div.ck-box", f"{self.tab} panel", inside, data_opened=self.tab)
        return tag("div.ck-tab", panel)

    def toolbar(self, left: Any, right: Any, more: Mapping[str, Any]) -> Html:
        """What is wanted in the middle of play. The rest waits under “More”, in named groups."""
        shown = "more" in self.switches
        switch = self.button("More", "more", aria_expanded=shown)
        usual = tag("div.ck-bar.ck-quiet", left, tag("span.ck-gap"), right, full_screen(), switch)
        groups = (
            group("div", name, tag("small", name), tag("div.ck-bar", inside))
            for name, inside in more.items()
            if joined(inside)
        )
        rest = tag("div.ck-more", groups, hidden=not shown, data_opened=shown and "More")
        return tag("div.ck-tools", usual, rest)

    def alert(self) -> Html:
        return tag("p.ck-notice", self.notice) if self.notice else Html()


def group(element: str, label: str, *inside: Any, **more: Any) -> Html:
    """An element that a screen reader knows by its label."""
    return tag(element, inside, role="group", aria_label=label, **more)


def full_screen() -> Html:
    """The browser answers this one by itself."""
    return tag("button.ck-button", "Full screen", type="button", data_fill="")


def submit(label: str) -> Html:
    return tag("button.ck-button.ck-main", label, type="submit")


def download(element: str, label: str, text: str, name: str) -> Html:
    link = f"data:text/plain;charset=utf-8,{quote(text)}"
    return tag(element, label, href=link, download=name, tabindex=0)
