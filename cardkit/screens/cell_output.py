"""Whatever a cell could show, as HTML for a screen to hold."""

from contextlib import redirect_stdout
from inspect import isfunction
from io import StringIO
from typing import Any

from cardkit.markup import Html, joined, tag
from cardkit.probability import Plot


def as_html(shown: Any) -> Html:
    """A plot, a table, text, or a list of them. Of a function, what it prints and returns."""
    if shown is None or isinstance(shown, Html):
        return shown or Html()
    if isfunction(shown):
        with redirect_stdout(StringIO()) as printed:
            returned = shown()
        return as_html([printed.getvalue().rstrip() or None, returned])
    if isinstance(shown, Plot):
        return tag("div", Html(shown.html()), style="margin-top:6px")
    if isinstance(shown, list) or type(shown) is tuple:
        return joined(map(as_html, shown))
    if rich := shown._repr_html_() if hasattr(shown, "_repr_html_") else None:
        return tag("div.jp-RenderedHTMLCommon", Html(rich), style="overflow-x:auto")
    if "\n" in (text := str(shown)):  # its columns must stay in line, however narrow the screen
        return tag("pre", text, style="white-space:pre;overflow-x:auto;margin:6px 0", tabindex=0)
    return tag("p", text, style="white-space:pre-wrap;margin:6px 0")
