"""Pages that stand alone: one HTML file with its styles, which loads and runs nothing."""

import re
from importlib import resources
from xml.etree.ElementTree import tostring

import mistune
from latex2mathml.converter import convert_to_element

from cardkit.markup import Html, joined, tag
from cardkit.teaching.notebooks import COMMENT

POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
MATH = r"\$(?!\s)([^$\n]+)\$(?!\d)"  # but not two prices: $5 or $10


def page(title: str, body: str, styles: str = "pages.css") -> bytes:
    """A whole page, with one of the style sheets in this package."""
    css = resources.files(__package__).joinpath(styles).read_text(encoding="utf-8")
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"{tag('title', title)}\n<style>\n{css}</style></head>\n"
        f"<body>\n{body}\n</body></html>\n"
    ).encode(errors="replace")


def typeset(latex: str, display: str = "inline") -> Html:
    """LaTeX as MathML, which browsers draw themselves; or as written, if it cannot be read."""
    # It knows `aligned` only by its other name, and would print the gap between rows.
    known = re.sub(r"(?<=\\\\)\[[\d.]+\w\w\]", "", latex.replace("{aligned}", "{align*}"))
    try:
        math = convert_to_element(known, display=display)
    except Exception:  # its errors share no narrower class
        return tag("code", latex)
    return Html(tostring(math, "unicode").replace("&amp;#x", "&#x"))  # its signs come escaped


def words(text: str, *, math: bool = False) -> Html:
    """Plain text as HTML, with its `code` and, if an author wrote it, its $math$."""
    parts, done = [], 0
    for found in re.finditer(f"`([^`]+)`|{MATH}" if math else "`([^`]+)`", text):
        parts.append(text[done : found.start()])
        parts.append(tag("code", found[1]) if found[1] else typeset(found[2]))
        done = found.end()
    return joined(parts, text[done:])


class _Renderer(mistune.HTMLRenderer):
    def inline_math(self, text: str) -> str:
        return typeset(text)

    def block_math(self, text: str) -> str:
        return typeset(text, "block")


_markdown = mistune.create_markdown(renderer=_Renderer(escape=True), plugins=["table", "math"])


def prose(text: str) -> Html:
    """Markdown as HTML, without its comments, links and pictures, which would lead nowhere."""
    text = re.sub(r"!?\[([^\]\n]*)\]\([^)\n]*\)", r"\1", COMMENT.sub("", text))
    return Html(_markdown(text))
