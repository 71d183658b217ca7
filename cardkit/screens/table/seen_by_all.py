"""What every seat can see, worked out from their views, so that no game need say it."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from cardkit.engine import Event, Layout, State, Zone


def events(these: Iterable[Event], stories: Sequence[Sequence[Event]]) -> list[Event]:
    """Those of these events that are in every seat's story."""
    # The very same event: a secret may read just like something that was once said aloud.
    told = [{id(event) for event in story} for story in stories]
    return [event for event in these if all(id(event) in each for each in told)]


def table(hand: State[Any]) -> Layout:
    return layout([hand.seen_by(seat).layout() for seat in range(hand.players)])


def layout(layouts: Sequence[Layout]) -> Layout:
    """A card is face up, and a phrase is kept, only if it is in every seat's layout."""
    cards = set.intersection(*({c for z in each.zones for c in z.cards} for each in layouts))
    zone_notes = set.intersection(*({z.note for z in each.zones} for each in layouts))
    zones = []
    for place in (None, *range(len(layouts))):
        # Even how cards are grouped may tell, so follow the seat that sees least of this place.
        versions = [[zone for zone in each.zones if zone.seat == place] for each in layouts]
        for zone in min(versions, key=_face_up):
            shown = [card if card in cards else None for card in zone.cards]
            note = zone.note if zone.note in zone_notes else ""
            zones.append(zone._replace(cards=shown, note=note, pick=False, clicks=()))
    notes = zip(*(each.notes for each in layouts), strict=False)
    status = _phrases([each.status for each in layouts])
    public, first = Layout(status, zones, notes=[_phrases(texts) for texts in notes]), layouts[0]
    if all((each.line, each.evidence) == (first.line, first.evidence) for each in layouts):
        return public._replace(line=first.line, evidence=first.evidence)
    return public


def _face_up(zones: Iterable[Zone]) -> int:
    return sum(card is not None for zone in zones for card in zone.cards)


def _phrases(texts: Sequence[str]) -> str:
    """What these all say: of "3 cards, worth 12" and "3 cards", only "3 cards"."""
    if len(set(texts)) == 1:
        return texts[0]
    first, *rest = (re.split(r" · |, |(?<=\.) ", text) for text in texts)
    return " · ".join(phrase for phrase in first if all(phrase in other for other in rest))
