"""A layout as text and as a still picture, for a state or a view shown in a cell."""

from collections.abc import Iterable, Sequence
from textwrap import wrap

from cardkit import drawing
from cardkit.card import Card
from cardkit.engine.layout import Column, Layout, Zone, evidence_lines
from cardkit.errors import counted

WIDTH, MARGIN, SCALE = 700, 16, 0.45
CARD_WIDTH, CARD_HEIGHT = 100 * SCALE, 140 * SCALE
CHALK, GOLD = 'fill="#f4f7f2"', 'fill="#ffd966"'

Block = tuple[str, float, float]  # SVG, and its width and height


def spoken(cards: Sequence[Card | None]) -> str:
    """The cards of a zone in a few words."""
    words = [str(card) for card in cards if card]
    if None in cards:
        words.append(f"{counted(cards.count(None), 'card')} face down")
    return " ".join(words) or "none"


def as_text(layout: Layout, turn: int | None) -> str:
    lines = [layout.status + ("" if turn is None else f" Seat {turn} to move.")]
    if layout.line:
        lines.append(f"Line: {layout.line}")
    for zone in sorted(layout.zones, key=lambda zone: -1 if zone.seat is None else zone.seat):
        owner = "" if zone.seat is None else f"Seat {zone.seat}, "
        lines.append(f"{owner}{_title(zone)}: {spoken(zone.cards)}")
    return "\n".join(lines)


def as_image(layout: Layout, turn: int | None) -> str:
    blocks = [_heading(line, CHALK) for line in wrap(layout.status, 78)]
    if layout.line:
        *earlier, line = evidence_lines(layout.evidence, layout.line)
        blocks += [_line("The line", line), *(_line("Earlier", old) for old in earlier[:-9:-1])]
    blocks += [_zone(zone) for zone in layout.zones if zone.seat is None]
    blocks.append(("", WIDTH, -10))  # the seats start on a row of their own
    for seat in sorted({zone.seat for zone in layout.zones if zone.seat is not None}):
        facts = [f"Seat {seat}", *layout.notes[seat : seat + 1], "to move" * (seat == turn)]
        title = " · ".join(filter(None, facts))
        art, width, height = _flow(_zone(zone) for zone in layout.zones if zone.seat == seat)
        label = drawing.text(title, 0, 13, 14, GOLD if seat == turn else CHALK)
        art = label + drawing.placed(art, 0, 18, 1)
        blocks.append((art, max(width, 8 * len(title), (WIDTH - 4 * MARGIN) / 2), height + 18))
    art, _, height = _flow(blocks)
    felt = f'<rect width="{WIDTH}" height="{height + 2 * MARGIN}" rx="14" fill="#17573c"/>'
    picture = drawing.svg(felt + drawing.placed(art, MARGIN, MARGIN, 1), WIDTH, height + 2 * MARGIN)
    return drawing.image(picture, as_text(layout, turn).replace("\n", ". "))


def _title(zone: Zone) -> str:
    return f"{zone.name} ({zone.note})" if zone.note else zone.name


def _flow(blocks: Iterable[Block]) -> Block:
    """Set blocks side by side, starting a new row when one is full."""
    art, x, y, right, bottom = "", 0.0, 0.0, 0.0, 0.0
    for block, width, height in blocks:
        if x and x + width > WIDTH - 2 * MARGIN:
            x, y = 0, bottom + 10
        art += drawing.placed(block, x, y, 1)
        right, bottom = max(right, x + width), max(bottom, y + height)
        x += width + MARGIN
    return art, right, bottom


def _heading(words: str, ink: str) -> Block:
    return drawing.text(words, 0, 14, 15, ink), WIDTH, 16


def _zone(zone: Zone) -> Block:
    cards, title = zone.cards, _title(zone)
    if zone.style == "pile":
        cards, title = cards[-1:], f"{title}: {len(cards)}"
    step = (
        64.0 if zone.labels else CARD_WIDTH + 4 if zone.style == "row" else 17 if any(cards) else 6
    )
    step = min(step, (WIDTH - 2 * MARGIN - CARD_WIDTH) / max(len(cards), 1))
    plain = f'{CHALK} font-weight="normal"'
    art = drawing.text(title, 0, 11, 12, plain)
    for i, card in enumerate(cards):
        art += drawing.placed(drawing.face(card) if card else drawing.back(), i * step, 16, SCALE)
    for i, label in enumerate(zone.labels):
        art += drawing.text(label, i * step, CARD_HEIGHT + 29, 11, plain)
    width = max(step * (len(cards) - 1) + CARD_WIDTH, 6.2 * len(title))
    return art, width, 16 + CARD_HEIGHT * bool(cards) + 16 * bool(zone.labels)


def _line(title: str, columns: Sequence[Column]) -> Block:
    """Accepted cards in a row, with the refused ones below."""
    blocks = []
    for card, refused in columns:
        art, y = drawing.placed(drawing.face(card, small=True), 0, 0, 0.36), 64
        for string in refused:
            for i, wrong in enumerate(string):
                art += drawing.text(f"{'+' if i else '×'}{wrong}", 0, y, 13, 'fill="#ffc4b8"')
                y += 15
        blocks.append((art, 40.0 - MARGIN, y - 12.0))
    art, width, height = _flow(blocks)
    label = drawing.text(title, 0, 11, 12, f'{CHALK} font-weight="normal"')
    return label + drawing.placed(art, 0, 16, 1), max(width, 30) + 2 * MARGIN, height + 16
