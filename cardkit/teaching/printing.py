"""Pages that stand alone: one HTML file with its styles, which loads and runs nothing."""

import re
from collections.abc import Iterable
from html import escape
from importlib import resources

import mistune

from cardkit.teaching.notebooks import COMMENT

POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_markdown = mistune.create_markdown(escape=True, plugins=["table", "math"])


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


def prose(text: str) -> str:
    """Markdown as HTML, without its comments, links and pictures, which would lead nowhere."""
    text = COMMENT.sub("", text)
    html = str(_markdown(re.sub(r"!?\[([^\]\n]*)\]\([^)\n]*\)", r"\1", text)))
    return re.sub(r'(?<=<span class="math">)\\\((.*?)\\\)', r"\1", html)
