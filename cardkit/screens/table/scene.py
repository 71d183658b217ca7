"""All that the table's drawing is given: what one viewer may see of one position."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from cardkit.card import Card
from cardkit.engine import Button, Event, Layout, Score
from cardkit.markup import Html
from cardkit.players import Advice
from cardkit.screens.table.seating import with_names

Spot = tuple[int, int]  # a zone's place in the layout, and a card's place in that zone


class Scene(NamedTuple):
    title: str
    deal: int | None  # counted from 1, in a match
    layout: Layout
    names: Sequence[str]
    seat: int | None  # the viewer's; None for an onlooker
    dealer: int | None
    turn: int | None
    scores: Sequence[Score]
    totals: Sequence[Score]  # in a match
    more_hands: bool  # to come in the match
    news: Sequence[Event]  # of the last move
    recent: Sequence[Event]
    looking_back: tuple[int, int] | None  # at which position, of how many
    can_undo: bool
    sits_out: bool  # whether the people at this screen have no turns in this hand
    live: bool  # whether the viewer is to move
    refused: Collection[str]  # those of the layout's moves that are illegal just now
    selected: Sequence[Spot]
    selecting: bool
    advice: Advice | None
    pace: str
    rule_form: Html  # empty unless the viewer is asked for a rule

    def named(self, sentence: object) -> str:
        return with_names(sentence, self.names)


def filled(template: str, cards: Iterable[Card | None]) -> str:
    """A move's text, with these cards in place of its "{}"."""
    return template.replace("{}", " ".join(card.code for card in cards if card))


def on_offer(layout: Layout, selecting: bool) -> list[Button]:
    """Where a click plays a card, the buttons for selected cards take the others' place."""
    if not layout.click:
        return list(layout.buttons)
    buttons = [b for b in layout.buttons if b.seat is not None or ("{}" in b.move) == selecting]
    verb = layout.click.partition("{}")[0].strip().capitalize() or "Play"
    return [Button(f"{verb} selected", layout.click), *buttons] if selecting else buttons


def advised(scene: Scene, move: str) -> bool:
    """Whether this is the move that the hint suggests."""
    return scene.advice is not None and str(scene.advice.move).lower() == move.lower()


def cards_at(layout: Layout, spots: Iterable[Spot]) -> list[Card | None]:
    return [layout.zones[zone].cards[index] for zone, index in spots]


def refused_moves(
    layout: Layout, selected: Sequence[Spot], why_not: Callable[[str], str | None]
) -> set[str]:
    """Of the moves that a click on a button or a card would make, the illegal ones."""
    chosen = cards_at(layout, selected)
    moves = {filled(each.move, chosen) for each in layout.buttons} | {filled(layout.click, chosen)}
    for zone in layout.zones:
        moves.update(zone.clicks)
        if zone.pick and not zone.clicks:
            moves.update(filled(layout.click, [card]) for card in zone.cards)
    return {move for move in moves if why_not(move) is not None}
