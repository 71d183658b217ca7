"""HTML written in Python. Every string is escaped unless it is marked as Html."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any


class Html(str):
    """Text that is already markup."""


def joined(*children: Any) -> Html:
    """Strings, numbers, Html and lists of them, end to end. None and False are left out."""
    parts = []
    for child in children:
        if isinstance(child, Html):
            parts.append(child)
        elif isinstance(child, Iterable) and not isinstance(child, str):
            parts.append(joined(*child))
        elif child is not None and child is not False:
            parts.append(Html(escape(str(child))))
    return Html("".join(parts))


def tag(name: str, /, *children: Any, **attributes: Any) -> Html:
    """An element. Its name may carry classes, and `aria_label` becomes `aria-label`.

    >>> tag("p.ck-note", "1 < 2", aria_hidden=True)
    '<p class="ck-note" aria-hidden="true">1 &lt; 2</p>'
    """
    name, *classes = name.split(".")
    start = f'{name} class="{escape(" ".join(classes))}"' if classes else name
    for key, value in attributes.items():
        if isinstance(value, bool) and key.startswith("aria_"):
            value = str(value).lower()
        if value is not None and value is not False:
            start += f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
    if name in ("br", "img", "input", "source"):
        return Html(f"<{start}>")
    return Html(f"<{start}>{joined(*children)}</{name}>")


def button(label: Any, do: str, arg: object = "", kind: str = "", **attributes: Any) -> Html:
    """A button that sends a screen the action `do` with `arg`. Its kind may be "main"."""
    name = f"button.ck-button.ck-{kind}" if kind else "button.ck-button"
    return tag(name, label, type="button", data_do=do, data_with=arg, **attributes)


def menu(name: str, choices: Mapping[Any, str], chosen: object = None, **attributes: Any) -> Html:
    """A drop-down list of values and their labels."""
    items = (tag("option", text, value=v, selected=v == chosen) for v, text in choices.items())
    return tag("select", items, name=name, **attributes)


def table(heads: Iterable[Any], rows: Iterable[Iterable[Any]], **attributes: Any) -> Html:
    """Rows under their headings, if there are any."""
    top = [tag("th", head, scope="col") for head in heads]
    body = tag("tbody", (tag("tr", (tag("td", cell) for cell in row)) for row in rows))
    return tag("table.ck-grid", tag("thead", tag("tr", top)) if top else None, body, **attributes)


def lines(each: Iterable[Any]) -> Html:
    """Things one under another."""
    return Html("<br>".join(map(joined, each)))
