"""Drawing any game's Layout as seats round a table."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from cardkit.engine import Button, Zone, signed
from cardkit.engine.picture import spoken
from cardkit.markup import Html, button, joined, tag
from cardkit.screens import card_html
from cardkit.screens.controls import group
from cardkit.screens.table.scene import Scene, Spot, advised, cards_at, filled, on_offer


def draw(scene: Scene, news: Html, buttons: Any) -> Html:
    """The viewer's seat is nearest, with the others round to its left."""
    layout, players, first = scene.layout, len(scene.names), scene.seat or 0
    others = [_seat(scene, (first + step) % players) for step in range(players)]
    near = None
    if scene.seat is not None:
        near = tag("div.ck-near", others.pop(0), tag("div.ck-bar", buttons))
    # Three others sit round the middle. Beside evidence they make a list, which may scroll.
    seats = "div.ck-others.ck-round" if len(others) == 3 and not layout.line else "div.ck-others"
    middle = [_zone(scene, i) for i, zone in enumerate(layout.zones) if zone.seat is None]
    if layout.line:
        proof = card_html.evidence(layout.evidence, layout.line)
        middle.append(group("div.ck-proof", "Evidence", proof, tabindex=0, data_end=".ck-line"))
    if grid := [each for each in _buttons_at(scene, None) if each.row]:
        middle.append(_grid(scene, grid))
    title = f"{scene.title} · deal {scene.deal}" if scene.deal else scene.title
    return tag(
        "div.ck-felt.ck-table.ck-with-line" if layout.line else "div.ck-felt.ck-table",
        tag("p.ck-status", tag("b", title), " ", scene.named(layout.status)),
        group(seats, "Seats", others, tabindex=0 if layout.line else None),
        tag("div.ck-middle", middle),
        tag("div.ck-news", news),
        near,
    )


def moves(scene: Scene) -> Html:
    """The buttons for the viewer's moves, other than those in a grid or at a seat."""
    layout = scene.layout
    buttons = [each for each in _buttons_at(scene, None) if not each.row]
    optional = bool(layout.click) and (layout.select > 0 or scene.selecting)
    label = "Select several" if layout.select > 1 else "Select a card"
    switch = optional and button(label, "several", aria_pressed=scene.selecting)
    return joined(switch, (_button(scene, each) for each in buttons))


def _buttons_at(scene: Scene, seat: int | None) -> list[Button]:
    buttons = on_offer(scene.layout, scene.selecting) if scene.live else []
    return [each for each in buttons if each.seat == seat]


def _button(scene: Scene, each: Button) -> Html:
    layout = scene.layout
    refused = filled(each.move, cards_at(layout, scene.selected)) in scene.refused
    label = (scene.named(each.label), bool(each.note) and (" ", tag("small", each.note)))
    if refused:
        return button(label, "move", each.move, "off", aria_disabled=True)
    # Beside cards to click, a button such as "Pass" is not the main thing to do.
    aside = layout.click and any(zone.pick for zone in layout.zones) and "{}" not in each.move
    more = {} if aside else {"kind": "main", "data_focus": ""}
    hinted = "" if advised(scene, each.move) else None
    return button(label, "move", each.move, **more, aria_disabled=False, data_hinted=hinted)


def _grid(scene: Scene, buttons: Sequence[Button]) -> Html:
    rows = [list(row) for _, row in groupby(buttons, key=lambda each: each.row)]
    drawn = (tag("div", (_button(scene, each) for each in row)) for row in rows)
    return group("div.ck-choices", "Moves", drawn, data_arrows="rows")


def _seat(scene: Scene, seat: int) -> Html:
    name, notes = scene.names[seat], scene.layout.notes[seat : seat + 1]
    head = tag(
        "div.ck-name",
        tag("b", name),
        seat == scene.dealer and tag("span.ck-chip", "dealer"),
        seat == scene.turn and tag("span.ck-chip.ck-on", "to move"),
        scene.turn is None and tag("span.ck-chip.ck-on", signed(scene.scores[seat])),
        any(scene.totals) and tag("span.ck-chip", f"total {signed(scene.totals[seat])}"),
        (tag("span.ck-caption", scene.named(note)) for note in notes),
        (_button(scene, each) for each in _buttons_at(scene, seat)),
    )
    own = [i for i, zone in enumerate(scene.layout.zones) if zone.seat == seat]
    zones = tag("div.ck-zones", (_zone(scene, i, titled=len(own) > 1) for i in own))
    look = "div.ck-seat.ck-turn" if seat == scene.turn else "div.ck-seat"
    return group(look, name, head, zones, data_arrows="" if seat == scene.seat else None)


def _zone(scene: Scene, index: int, titled: bool = True) -> Html:
    zone = scene.layout.zones[index]
    size = "" if zone.seat in (None, scene.seat) else "small"
    shown = range(len(zone.cards))[-1:] if zone.style == "pile" else range(len(zone.cards))
    cards = []
    for i in shown:
        card, label = _card(scene, zone, (index, i), size), zone.labels[i : i + 1]
        cards.append(tag("span.ck-labeled", card, scene.named(label[0])) if label else card)
    count = str(len(zone.cards)) if zone.style in ("pile", "spread") else ""
    title = scene.named(" · ".join(filter(None, (zone.name, count, zone.note))))
    deep = ".ck-deep" if len(zone.cards) > 1 else ""
    backs = zone.cards.count(None)
    return group(
        "div.ck-zone",
        title,
        tag("div.ck-caption", title if titled or zone.note or zone.name != "Hand" else ""),
        tag(f"div.ck-cards.ck-{zone.style}{deep}", cards or tag("span.ck-slot")),
        backs > 0 and tag("span.ck-unseen", spoken([None] * backs)),
        data_arrows="" if zone.seat is None else None,
    )


def _card(scene: Scene, zone: Zone, spot: Spot, look: str) -> Html:
    layout, card = scene.layout, zone.cards[spot[1]]
    click = zone.clicks[spot[1]] if zone.clicks else ""
    if zone.pick and scene.advice and (card in scene.advice.move.cards or advised(scene, click)):
        look += " marked"
    # The cards of a spread are too thin to aim at, so its last card answers for all that are alike.
    if not (zone.pick or click) or (zone.style == "spread" and click in zone.clicks[spot[1] + 1 :]):
        return card_html.card_image(card, look)
    more: dict[str, Any] = {"data_focus": "" if zone.pick else None, "name": card and card.code}
    if zone.pick and ((scene.selecting and card) or not (click or layout.click)):
        move, more["aria_pressed"] = "", spot in scene.selected
    elif click:
        move = click
        more["aria_label"] = f"{move}: {card.name if card else 'face-down card'}"
    else:
        move = filled(layout.click, [card])
    # A card is not refused if a button plays it, with something more to say. One that is refused
    # stays a button, so that a click can be told why not and the focus is not lost.
    by_button = any(each.move.startswith(f"{move} ") for each in layout.buttons)
    if move and move in scene.refused and not by_button:
        more["aria_description"] = "cannot be played now"
        look += " dim" if zone.pick else ""
    return card_html.card_button(card, "{} {}".format(*spot), look, **more)
