"""Cards drawn in SVG, for the widgets and for still pictures. A card is 100 wide and 140 high."""

from base64 import b64encode
from collections.abc import Sequence
from typing import Any, Protocol

from cardkit.markup import Html, tag

# Each shape fills a square of side 20 around the origin.
SHAPES = {
    "hearts": "M0 10C-3 5-10 1-10-4.5A5.1 5.1 0 0 1 0-5.5A5.1 5.1 0 0 1 10-4.5C10 1 3 5 0 10Z",
    "diamonds": "M0-10.5Q3.5-4.5 8.5 0Q3.5 4.5 0 10.5Q-3.5 4.5-8.5 0Q-3.5-4.5 0-10.5Z",
    "spades": "M0-10.5C3-6 9.5-3 9.5 2A4.5 4.5 0 0 1 1 4Q1.5 8 4 10H-4Q-1.5 8-1 4"
    "A4.5 4.5 0 0 1-9.5 2C-9.5-3-3-6 0-10.5Z",
    "clubs": "M-2.5-1.8A4.6 4.6 0 1 1 2.5-1.8A4.6 4.6 0 1 1 1 3.5Q1.5 8 4 10H-4"
    "Q-1.5 8-1 3.5A4.6 4.6 0 1 1-2.5-1.8Z",
    "star": "M0-10L2.5-3.2 10-3 4 1.5 6 9 0 4.6-6 9-4 1.5-10-3-2.5-3.2Z",
}
INKS = {"spades": "#1b1b22", "hearts": "#c4162a", "diamonds": "#c4162a", "clubs": "#1b1b22"}
FOUR_INKS = INKS | {"diamonds": "#1259c3", "clubs": "#0b7433"}
BLANK = '<rect x="1" y="1" width="98" height="138" rx="9" fill="#fffefa" stroke="#8c8c94"/>'

# For each rank: the heights of its pairs of pips, and of its single pips down the middle.
PIPS = {
    2: ((), (34, 106)),
    3: ((), (34, 70, 106)),
    4: ((34, 106), ()),
    5: ((34, 106), (70,)),
    6: ((34, 70, 106), ()),
    7: ((34, 70, 106), (52,)),
    8: ((34, 70, 106), (52, 88)),
    9: ((31, 57, 83, 109), (70,)),
    10: ((31, 57, 83, 109), (44, 96)),
}
HATS = {
    11: "M36 56Q36 42 51 42Q62 42 64 50L70 38Q72 50 64 56Z",
    12: "M37 56L34 42 42 48 46 38 50 47 54 38 58 48 66 42 63 56Z",
    13: "M36 56V40L43 48 48 42V38H45V35H48V32H52V35H55V38H52V42L57 48 64 40V56Z",
}


class Card(Protocol):
    """What is drawn of a card. The real one, in card.py, imports this file to show itself."""

    rank: int
    suit: Any
    code: str

    @property
    def name(self) -> str: ...


def text(words: str, x: float, y: float, size: float, **attributes: object) -> str:
    return tag("text", words, x=x, y=y, font_size=size, **attributes)


def face(card: Card, *, four_colors: bool = False, small: bool = False) -> str:
    """The front of a card. The small design has one big index, to be read from the back row."""
    shape = card.suit or "star"
    ink = (FOUR_INKS if four_colors else INKS).get(shape, "#6b2fa0")

    def pip(x: float, y: float, size: float, turn: int = 0) -> str:
        return f'<use href="#{shape}" transform="translate({x} {y})rotate({turn})scale({size})"/>'

    def index(x: float, y: float, size: float, width: float) -> str:
        rank = card.code[:-1] if card.suit else "Jk"
        squeeze = {"lengthAdjust": "spacingAndGlyphs", "textLength": width} if len(rank) > 1 else {}
        return text(rank, x, y, size, **squeeze)

    if small:
        art = index(29, 48, 50, 46) + pip(74, 31, 1.8) + pip(50, 97, 2.8)
    else:
        # In a fan only the left edge shows, so the corner has both the rank and the suit.
        corner = index(17, 29, 29, 26) + pip(17, 47, 1.02)
        art = f'{corner}<g transform="rotate(180 50 70)">{corner}</g>'
        if card.rank in PIPS:
            pairs, singles = PIPS[card.rank]
            spots = [(x, y) for y in pairs for x in (39.5, 60.5)] + [(50, y) for y in singles]
            art += "".join(pip(x, y, 0.85, 180 if y > 70 else 0) for x, y in spots)
        elif card.rank in HATS:
            art += (
                f'<rect x="32" y="22" width="36" height="96" rx="5" fill="#fdf1cf" stroke="{ink}"/>'
                f'<path d="{HATS[card.rank]}" fill="#e3a81c" stroke="{ink}"/>{pip(50, 84, 1.6)}'
            )
        else:
            art += pip(50, 70, 2.2) + ("" if card.suit else text("JOKER", 45, 110, 14))
    return f'{BLANK}<g fill="{ink}" text-anchor="middle">{art}</g>'


def back() -> str:
    """The back of a card."""
    lattice = "".join(
        f'<use href="#diamonds" x="{x}" y="{y}"/>' for x in (28, 50, 72) for y in range(28, 113, 28)
    )
    ground = '<rect x="7" y="7" width="86" height="126" rx="5" fill="#27477d"/>'
    return f'{BLANK}{ground}<g fill="#6f8fc7">{lattice}</g>'


def placed(art: str, x: float, y: float, scale: float) -> str:
    return f'<g transform="translate({x:g} {y:g})scale({scale})">{art}</g>'


def svg(art: str, width: float, height: float) -> str:
    """A whole SVG document, with the shapes that its cards use."""
    shapes = "".join(f'<path id="{n}" d="{d}"/>' for n, d in SHAPES.items() if f"#{n}" in art)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" '
        f'width="{width:g}" height="{height:g}" font-family="Helvetica,Arial,sans-serif" '
        f'font-weight="bold"><defs>{shapes}</defs>{art}</svg>'
    )


def image(document: str, alt: str, on_a_phone: str = "") -> Html:
    """SVG as an <img>, which untrusted notebooks keep though they strip inline SVG."""
    usual = tag("img", alt=alt, src=_address(document))
    if not on_a_phone:
        return usual
    source = tag("source", media="(max-width:500px)", srcset=_address(on_a_phone))
    return tag("picture", source, usual)


def _address(document: str) -> str:
    return f"data:image/svg+xml;base64,{b64encode(document.encode()).decode()}"


def hand_image(hand: Sequence[Card]) -> str:
    """Cards side by side, thirteen to a row, or seven on a phone."""
    if not hand:
        return "<i>no cards</i>"
    names = ", ".join(card.name for card in hand)
    return image(_rows(hand, 13), names, _rows(hand, 7) if len(hand) > 7 else "")


def _rows(hand: Sequence[Card], each: int) -> str:
    art = "".join(placed(face(c), i % each * 58, i // each * 81, 0.55) for i, c in enumerate(hand))
    return svg(art, min(len(hand), each) * 58, ((len(hand) - 1) // each + 1) * 81)
