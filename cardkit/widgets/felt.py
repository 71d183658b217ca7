"""Drawing any game's Layout as seats round a table."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from cardkit.card import Card
from cardkit.engine import Button, Event, Layout, Match, Zone, signed
from cardkit.engine.picture import spoken
from cardkit.markup import Html, button, joined, tag
from cardkit.widgets import pieces
from cardkit.widgets.sitting import Sitting

Spot = tuple[int, int]  # a zone's place in the layout, and a card's place in that zone


def filled(template: str, cards: Sequence[Card | None]) -> str:
    """A move's text, with these cards in place of its "{}"."""
    return template.replace("{}", " ".join(card.code for card in cards if card))


def event_line(sitting: Sitting, event: Event) -> Html:
    """An event's sentence, with any verdict in it made to stand out."""
    if event.kind not in ("right", "wrong"):
        return tag("p", sitting.named(event))
    before, _, after = event.text.partition(event.kind.title())
    badge = pieces.badge(event.kind == "right")
    return tag("p", sitting.named(before), badge, sitting.named(after.lstrip(".:")))


class Felt:
    """One drawing of the table."""

    def __init__(
        self,
        sitting: Sitting,
        layout: Layout,
        selected: Sequence[Spot],
        selecting: bool,
        marked: Sequence[Card],
    ) -> None:
        self.sitting, self.layout, self.hand = sitting, layout, sitting.hand
        self.selected, self.selecting, self.marked = selected, selecting, marked
        self.live = sitting.viewer_to_move

    def draw(self, news: Html, controls: Any) -> Html:
        viewer, players = self.sitting.viewer, self.hand.players
        others = [self._seat((viewer + step) % players) for step in range(1, players)]
        sides = len(others) > 2
        middle = [self._zone(i) for i, zone in enumerate(self.layout.zones) if zone.seat is None]
        if self.layout.line:
            proof = pieces.evidence(self.layout.evidence, self.layout.line)
            box = {"tabindex": 0, "role": "group", "data_end": ".ck-line"}
            middle.append(tag("div.ck-proof", proof, aria_label="Evidence", **box))
        grid = [b for b in self.layout.buttons if b.row and b.seat is None and self.live]
        deal = f" · deal {self.hand.setup.number + 1}" * isinstance(self.sitting.game, Match)
        return tag(
            "div.ck-felt.ck-table",
            tag(
                "p.ck-status",
                tag("b", self.hand.title + deal),
                " ",
                self.sitting.named(self.layout.status),
            ),
            tag("div.ck-left", others[:1] if sides else ()),
            tag("div.ck-top", others[1:-1] if sides else others),
            tag("div.ck-right-side", others[-1:] if sides else ()),
            tag("div.ck-middle", middle, bool(grid) and self._grid(grid)),
            tag("div.ck-news", news),
            tag("div.ck-near", self._seat(viewer), tag("div.ck-bar", controls)),
        )

    def moves(self) -> Html:
        """The buttons for the viewer's moves, other than those in a grid."""
        layout = self.layout
        buttons = [each for each in layout.buttons if not each.row and each.seat is None]
        optional = bool(layout.click) and layout.select > 0
        if optional and self.selecting and layout.select > 1:
            buttons.insert(0, Button("Play selected", layout.click))
        label = "Select several" if layout.select > 1 else "Select a card"
        switch = optional and button(label, "several", aria_pressed=self.selecting)
        return joined(switch, (self._button(each) for each in buttons))

    def _button(self, each: Button) -> Html:
        cards = [self.layout.zones[zone].cards[i] for zone, i in self.selected]
        refused = self.hand.why_not(filled(each.move, cards)) is not None
        label = (self.sitting.named(each.label), bool(each.note) and (" ", tag("small", each.note)))
        # Beside cards to click, a button such as "Pass" is not the main thing to do.
        aside = self.layout.click and self._picks() and "{}" not in each.move
        kind, focus = ("off", None) if refused else ("", None) if aside else ("main", "")
        return button(label, "move", each.move, kind, aria_disabled=refused, data_focus=focus)

    def _picks(self) -> bool:
        return any(zone.pick for zone in self.layout.zones)

    def _grid(self, buttons: Sequence[Button]) -> Html:
        rows = [list(row) for _, row in groupby(buttons, key=lambda each: each.row)]
        drawn = (tag("div", map(self._button, row)) for row in rows)
        return tag(
            "div.ck-choices", drawn, data_arrows=len(rows[0]), role="group", aria_label="Moves"
        )

    def _seat(self, seat: int) -> Html:
        hand, name = self.hand, self.sitting.name(seat)
        notes = self.layout.notes[seat : seat + 1]
        head = tag(
            "div.ck-name",
            tag("b", name),
            seat == hand.dealer and tag("span.ck-chip", "dealer"),
            seat == hand.turn and tag("span.ck-chip.ck-on", "to move"),
            hand.is_over and tag("span.ck-chip.ck-on", signed(hand.scores[seat])),
            self._total(seat),
            (tag("span.ck-caption", self.sitting.named(note)) for note in notes),
            (self._button(b) for b in self.layout.buttons if b.seat == seat and self.live),
        )
        own = [i for i, zone in enumerate(self.layout.zones) if zone.seat == seat]
        zones = tag("div.ck-zones", (self._zone(i, titled=len(own) > 1) for i in own))
        look = "div.ck-seat" + ".ck-turn" * (seat == hand.turn)
        arrows = "" if seat == self.sitting.viewer else None
        return tag(look, head, zones, role="group", aria_label=name, data_arrows=arrows)

    def _total(self, seat: int) -> Html | None:
        """A seat's running score, once a match has one."""
        game = self.sitting.game
        if isinstance(game, Match) and any(game.scores):
            return tag("span.ck-chip", f"total {signed(game.scores[seat])}")
        return None

    def _zone(self, index: int, titled: bool = True) -> Html:
        zone, named = self.layout.zones[index], self.sitting.named
        far = zone.seat not in (None, self.sitting.viewer)
        shown = range(len(zone.cards))[-1:] if zone.style == "pile" else range(len(zone.cards))
        cards = []
        for i in shown:
            card = self._card(zone, (index, i), "small" if far else "")
            label = zone.labels[i : i + 1]
            cards.append(tag("span.ck-labeled", card, named(label[0])) if label else card)
        facts = [zone.name, str(len(zone.cards)) * (zone.style in ("pile", "spread")), zone.note]
        title = named(" · ".join(filter(None, facts)))
        look = f"div.ck-cards.ck-{zone.style}" + ".ck-deep" * (len(zone.cards) > 1)
        backs = zone.cards.count(None)
        return tag(
            "div.ck-zone",
            tag("div.ck-caption", title if titled or zone.note or zone.name != "Hand" else ""),
            tag(look, cards or tag("span.ck-slot")),
            bool(backs) and tag("span.ck-unseen", spoken([None] * backs)),
            role="group",
            aria_label=title,
            data_arrows="" if zone.seat is None else None,
        )

    def _card(self, zone: Zone, spot: Spot, look: str) -> Html:
        card = zone.cards[spot[1]]
        if card is not None and card in self.marked and zone.pick:
            look += " marked"
        if not (zone.pick or zone.clicks):
            return pieces.card_image(card, look)
        more: dict[str, Any] = {"data_focus": "" if zone.pick else None}
        if zone.clicks:
            move = zone.clicks[spot[1]]
            more["aria_label"] = f"{move}: {card.name if card else 'face-down card'}"
        elif self.selecting or not self.layout.click:
            move, more["aria_pressed"] = "", spot in self.selected
        else:
            move = filled(self.layout.click, [card])
        # It stays a button, so that a click can be told why not and the focus is not lost.
        refused = self.live and bool(move) and self.hand.why_not(move) is not None
        if refused and any(each.move.startswith(f"{move} ") for each in self.layout.buttons):
            refused = False  # a button plays it, with something more to say
        if refused:
            look, more["aria_description"] = look + " dim" * zone.pick, "cannot be played now"
        return pieces.card_button(card, "card", "{} {}".format(*spot), look, **more)
