"""Notebooks and Markdown as pages that need no script and no other host."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup
from nbconvert.filters.ansi import strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from cardkit.markup import Html, tag
from cardkit.teaching.authoring.build import SEAL
from cardkit.teaching.notebooks import Cell, Notebook, tags
from cardkit.teaching.printing import typeset

PICTURES = ("image/png", "image/jpeg")


@dataclass(frozen=True)
class Page:
    name: str  # of its source, such as notebooks/01-guess-my-rule.ipynb
    title: str
    opening: str
    picture: str  # the address of its largest picture that is in the page, and not folded away
    body: str


def address(name: str) -> str:
    """Where the page of a notebook or a Markdown file is."""
    return re.sub(r"\.(ipynb|md)$", ".html", name)


class Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return typeset(body)

    def block_math(self, body: str) -> str:
        return typeset(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return typeset(rf"\begin{{{name}}}{body}\end{{{name}}}", "block")


def prose(text: str, attachments: Any = None) -> str:
    renderer = Renderer(escape=False, exclude_anchor_links=True, attachments=attachments)
    return MarkdownWithMath(renderer).render(text)


def cells(notebook: Notebook) -> Iterator[str]:
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            yield prose(cell["source"], cell.get("attachments"))
        elif cell["cell_type"] == "code" and cell["source"]:
            yield _code(cell)


def _code(cell: Cell) -> str:
    code = Renderer().block_code(SEAL.sub("…", cell["source"]), "ipython3")
    if cell["metadata"].get("jupyter", {}).get("source_hidden") or "hide-input" in tags(cell):
        code = f"<details><summary>Code</summary>{code}</details>"
    shown = filter(None, map(_output, cell.get("outputs", ())))
    return code + "".join(f'<div class="output">{html}</div>' for html in shown)


def _output(output: dict[str, Any]) -> str:
    data = output.get("data", {})
    if "text/html" in data:
        return str(data["text/html"])
    if text := data.get("text/markdown") or data.get("text/latex"):
        return prose(text)
    if "image/svg+xml" in data:
        return str(data["image/svg+xml"])
    if kind := next((kind for kind in PICTURES if kind in data), None):
        return tag("img", alt=data.get("text/plain", ""), src=f"data:{kind};base64,{data[kind]}")
    text = data.get("text/plain") or output.get("text") or "\n".join(output.get("traceback", ()))
    text = strip_ansi(text)  # type: ignore[no-untyped-call]
    # A table must keep its lines whole; sentences and long lists may wrap.
    if "\n" in text.strip() and re.search(r"  |\t", text):
        return tag("pre.whole-lines", text)
    return text and tag("pre", text)


def _anchor(heading: str) -> str:
    """As GitHub spells it. Jupyter's spelling of the same heading comes to this too."""
    return re.sub(r"[^\w-]", "", heading.strip().lower().replace(" ", "-"))


def page(name: str, html: str, published: set[str]) -> Page:
    """A page whose links lead to pages. A link to what is not `published` becomes plain text."""
    soup = BeautifulSoup(html, "html.parser")
    for heading in soup.select("h1, h2, h3, h4"):
        heading["id"] = _anchor(heading.text)
    for link in soup.select("a[href]"):
        if re.match(r"\w+:|//", href := str(link["href"])):
            continue
        url = urlsplit(href)
        target = posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(url.path)))
        if url.path and target not in published:
            link.unwrap()
        else:
            anchor = url.fragment and f"#{_anchor(unquote(url.fragment))}"
            link["href"] = address(url.path) + anchor
    title, opening = soup.select_one("h1"), soup.select_one("p")
    pictures = (str(image["src"]) for image in soup.select('img[src^="data:"]:not(details img)'))
    return Page(
        name,
        title.text if title else posixpath.basename(name),
        opening.text if opening else "",
        max(pictures, key=len, default=""),
        str(soup),
    )


def link(words: str, to: str, **attributes: str) -> Html:
    return tag("a", words, href=to, **attributes)


def live(name: str) -> str:
    return f"live/lab/index.html?path={quote(name)}"


def document(title: str, body: str, up: str = "") -> str:
    """A whole HTML file. `up` leads from it to the top of the site."""
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'{tag("title", title)}\n<link rel="stylesheet" href="{up}site.css">\n'
        f'<link rel="icon" href="{up}icon.svg"></head>\n<body>\n{body}\n</body></html>\n'
    )


def framed(shown: Page, course: str) -> str:
    """A page under its bar of links."""
    up, note = "../" * shown.name.count("/"), ""
    bar: str = link(course, f"{up}index.html", class_="home")
    if shown.name.endswith(".ipynb"):
        bar += link("Download", f"{up}colab/{quote(shown.name)}", download="")
        bar += link("Run it", up + live(shown.name), class_="button")
        note = '<p class="note">This page is for reading. To play or answer, choose Run it.</p>'
    body = f"<nav>{bar}</nav>\n<main>{note}{shown.body}</main>"
    return document(shown.title, body, up)
