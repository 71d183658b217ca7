"""Pages that stand alone: one HTML file with its styles, which loads and runs nothing."""

import re
from collections.abc import Iterable
from html import escape
from importlib import resources
from xml.etree.ElementTree import tostring

import mistune
from latex2mathml.converter import convert_to_element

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
        f"<title>{escape(title)}</title>\n<style>\n{css}</style></head>\n"
        f"<body>\n{body}\n</body></html>\n"
    ).encode(errors="replace")


def table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """A table of cells that are HTML already."""
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "".join("\n<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def typeset(latex: str, display: str = "inline") -> str:
    """LaTeX as MathML, which browsers draw themselves; or as written, if it cannot be read."""
    # It knows `aligned` only by its other name, and would print the gap between rows.
    known = re.sub(r"(?<=\\\\)\[[\d.]+\w\w\]", "", latex.replace("{aligned}", "{align*}"))
    try:
        math = convert_to_element(known, display=display)
    except Exception:  # its errors share no narrower class
        return f"<code>{escape(latex)}</code>"
    return tostring(math, "unicode").replace("&amp;#x", "&#x")  # its signs come already escaped


def words(text: str, *, math: bool = False) -> str:
    """Plain text as HTML, with its `code` and, if an author wrote it, its $math$."""
    html, done = "", 0
    for found in re.finditer(f"`([^`]+)`|{MATH}" if math else "`([^`]+)`", text):
        html += escape(text[done : found.start()])
        html += f"<code>{escape(found[1])}</code>" if found[1] else typeset(found[2])
        done = found.end()
    return html + escape(text[done:])


class _Renderer(mistune.HTMLRenderer):
    def inline_math(self, text: str) -> str:
        return typeset(text)

    def block_math(self, text: str) -> str:
        return typeset(text, "block")


_markdown = mistune.create_markdown(renderer=_Renderer(escape=True), plugins=["table", "math"])


def prose(text: str) -> str:
    """Markdown as HTML, without its comments, links and pictures, which would lead nowhere."""
    text = re.sub(r"!?\[([^\]\n]*)\]\([^)\n]*\)", r"\1", COMMENT.sub("", text))
    return str(_markdown(text))
