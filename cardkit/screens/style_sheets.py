"""The files in static/, and the pictures of the cards as CSS, for any transport to serve."""

from functools import cache
from pathlib import Path
from urllib.parse import quote

from cardkit import drawing
from cardkit.card import JOKER, PACK

STATIC = Path(__file__).with_name("static")


def static(*names: str) -> str:
    return "\n".join((STATIC / name).read_text(encoding="utf-8") for name in names)


def script() -> str:
    """The module that shows a viewer's HTML and sends its actions."""
    return static("screen.js")


def styles() -> str:
    """One style sheet for every screen. Within `.ck-four` the deck has four colors."""
    first = ["screen.css", "cards.css"]
    rest = sorted(path.name for path in STATIC.glob("*.css") if path.name not in first)
    return static(*first, *rest) + _faces()


@cache
def _faces() -> str:
    arts = {".ck-back": drawing.back()}
    for card in (*PACK, JOKER):
        for size, small in (("", False), (".ck-small", True)):
            selector = f".ck-f{card.index}{size}"
            arts[selector] = drawing.face(card, small=small)
            if card.suit in ("diamonds", "clubs"):
                arts[f".ck-four {selector}"] = drawing.face(card, four_colors=True, small=small)
    rules = []
    for selector, art in arts.items():
        data = quote(drawing.svg(art, 100, 140).replace('"', "'"), safe=" '=/:(),<>")
        rules.append(f'{selector}{{background-image:url("data:image/svg+xml,{data}")}}')
    return "\n".join(rules)
