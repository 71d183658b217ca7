"""A layout as text and as a still picture, for a state or a view shown in a cell."""

from collections.abc import Iterable, Sequence
from math import ceil
from textwrap import wrap

from cardkit import drawing
from cardkit.card import Card
from cardkit.engine.layout import Column, Layout, Zone, evidence_lines
from cardkit.errors import counted

WIDE, NARROW, MARGIN, SCALE = 700, 340, 16, 0.45
CARD_WIDTH, CARD_HEIGHT = 100 * SCALE, 140 * SCALE
CHALK, GOLD, PINK = "#f4f7f2", "#ffd966", "#ffc4b8"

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
    """On a phone the same blocks are set in more rows, since smaller cards could not be read."""
    wide, narrow = (_table(layout, turn, width) for width in (WIDE, NARROW))
    return drawing.image(wide, as_text(layout, turn).replace("\n", ". "), narrow)


def _table(layout: Layout, turn: int | None, width: int) -> str:
    room = width - 2 * MARGIN
    status = wrap(layout.status, int(room / 8.5))
    blocks: list[Block] = [(drawing.text(s, 0, 14, 15, fill=CHALK), room, 16) for s in status]
    if layout.line:
        *earlier, line = evidence_lines(layout.evidence, layout.line)
        blocks.append(_line("The line", line, room))
        blocks += [_line("Earlier", old, room) for old in reversed(earlier[-8:])]
    blocks += [_zone(zone, room) for zone in layout.zones if zone.seat is None]
    blocks.append(("", width, -10))  # the seats start on a row of their own
    for seat in sorted({zone.seat for zone in layout.zones if zone.seat is not None}):
        facts = [f"Seat {seat}", *layout.notes[seat : seat + 1], "to move" if seat == turn else ""]
        title = " · ".join(filter(None, facts))
        art, used, height = _flow((_zone(z, room) for z in layout.zones if z.seat == seat), room)
        label = drawing.text(title, 0, 13, 14, fill=GOLD if seat == turn else CHALK)
        art = label + drawing.placed(art, 0, 18, 1)
        blocks.append((art, max(used, 8 * len(title), room / 2 - MARGIN), height + 18))
    art, _, height = _flow(blocks, room)
    felt = f'<rect width="{width}" height="{height + 2 * MARGIN}" rx="14" fill="#17573c"/>'
    return drawing.svg(felt + drawing.placed(art, MARGIN, MARGIN, 1), width, height + 2 * MARGIN)


def _title(zone: Zone) -> str:
    return f"{zone.name} ({zone.note})" if zone.note else zone.name


def _flow(blocks: Iterable[Block], room: int) -> Block:
    """Set blocks side by side, starting a new row when one is full."""
    art, x, y, right, bottom = "", 0.0, 0.0, 0.0, 0.0
    for block, width, height in blocks:
        if x and x + width > room:
            x, y = 0, bottom + 10
        art += drawing.placed(block, x, y, 1)
        right, bottom = max(right, x + width), max(bottom, y + height)
        x += width + MARGIN
    return art, right, bottom


def _caption(words: str, x: float = 0, y: float = 11, size: float = 12) -> str:
    return drawing.text(words, x, y, size, fill=CHALK, font_weight="normal")


def _zone(zone: Zone, room: int) -> Block:
    cards, title = zone.cards, _title(zone)
    if zone.style == "pile":
        cards, title = cards[-1:], f"{title}: {len(cards)}"
    step: float = 17 if any(cards) else 6  # backs can overlap more than faces
    if zone.labels or zone.style == "row":
        step = 64 if zone.labels else CARD_WIDTH + 4
    if zone.labels or not any(cards):
        step = min(step, (room - CARD_WIDTH) / max(len(cards), 1))
    across = int((room - CARD_WIDTH) / step) + 1  # faces wrap, or their suits would hide
    art = _caption(title)
    for i, card in enumerate(cards):
        x, y = i % across * step, 16 + i // across * (CARD_HEIGHT + 4)
        art += drawing.placed(drawing.face(card) if card else drawing.back(), x, y, SCALE)
    for i, label in enumerate(zone.labels):
        art += _caption(label, i * step, CARD_HEIGHT + 29, 11)
    width = max(step * (min(len(cards), across) - 1) + CARD_WIDTH, 6.2 * len(title))
    rows = ceil(len(cards) / across)
    return art, width, 16 + rows * (CARD_HEIGHT + 4) + (12 if zone.labels else 0)


def _line(title: str, columns: Sequence[Column], room: int) -> Block:
    """Accepted cards in a row, with the refused ones below."""
    blocks = []
    for card, refused in columns:
        art, y = drawing.placed(drawing.face(card, small=True), 0, 0, 0.36), 64
        for string in refused:
            for i, wrong in enumerate(string):
                art += drawing.text(f"{'+' if i else '×'}{wrong}", 0, y, 13, fill=PINK)
                y += 15
        blocks.append((art, 40.0 - MARGIN, y - 12.0))
    art, width, height = _flow(blocks, room)
    return _caption(title) + drawing.placed(art, 0, 16, 1), max(width, 30) + 2 * MARGIN, height + 16
