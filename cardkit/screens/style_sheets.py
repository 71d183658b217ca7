"""The files in static/, and the pictures of the cards as CSS, for any transport to serve."""

from functools import cache
from pathlib import Path
from urllib.parse import quote

from cardkit import drawing
from cardkit.card import JOKER, PACK

STATIC = Path(__file__).with_name("static")


def static(*names: str) -> str:
    return "\n".join((STATIC / name).read_text(encoding="utf-8") for name in names)


def with_cards(*names: str) -> str:
    """The style sheet of a screen that shows cards. Within `.ck-four` the deck has four colors."""
    return static("screen.css", "cards.css", *names) + _faces()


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
