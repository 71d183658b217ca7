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
    """Each picture has a card's usual face and then its small one, for the style sheet to pick."""
    arts = {".ck-back": [drawing.back()] * 2}
    for card in (*PACK, JOKER):
        arts[f".ck-f{card.index}"] = [drawing.face(card, small=small) for small in (False, True)]
        if card.suit in ("diamonds", "clubs"):
            faces = [drawing.face(card, four_colors=True, small=small) for small in (False, True)]
            arts[f".ck-four .ck-f{card.index}"] = faces
    rules = []
    for selector, (usual, small) in arts.items():
        pair = drawing.svg(usual + drawing.placed(small, 100, 0, 1), 200, 140)
        data = quote(pair.replace('"', "'"), safe=" '=/:(),<>")
        rules.append(f'{selector}{{background-image:url("data:image/svg+xml,{data}")}}')
    return "\n".join(rules)
