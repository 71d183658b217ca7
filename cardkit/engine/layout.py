"""What a seat sees, in terms that all games share. One table draws any Layout."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from cardkit.card import Card, Hand, Verdict


class Zone(NamedTuple):
    """A named group of cards, in front of a seat or in the middle."""

    name: str
    cards: Sequence[Card | None]  # None is a card face down
    seat: int | None = None
    style: Literal["fan", "row", "pile", "spread"] = "fan"  # a pile shows its last card
    note: str = ""
    labels: Sequence[str] = ()  # a caption for each card
    pick: bool = False  # whether the viewer chooses cards from here, for the "{}" in a move
    clicks: Sequence[str] = ()  # or else the move that a click on each card makes


class Button(NamedTuple):
    """A move to offer. One that is illegal just now is dimmed, and says why when pressed."""

    label: str
    move: str  # "{}" stands for the cards selected
    row: int = 0  # buttons in several rows make a grid
    note: str = ""
    seat: int | None = None  # puts it at that seat: select a card, then click a player


class Layout(NamedTuple):
    """All that the table shows one seat: cards in zones, some words, and the moves on offer.

    Moves are given as text, just as they would be typed, and the game itself allows or refuses
    them. In that text "{}" stands for the cards that the viewer chose from a zone with `pick`.

        a click plays a card:      click="discard {}"
        select two, then a button: click="", select=2, buttons=[Button("Swap", "swap {}")]
        a card, then a player:     click="", select=1, buttons=[Button("Ask", "ask {} 2", seat=2)]
        a form for a rule:         rule_move="guess {}"
    """

    status: str  # the state of play, in a line
    zones: Sequence[Zone]
    prompt: str = ""  # what the viewer should do, when it is their turn
    buttons: Sequence[Button] = ()
    click: str = "{}"  # the move that a click on a card to pick makes; with "" it selects the card
    select: int = 0  # how many cards may be selected at once
    notes: Sequence[str] = ()  # a few words for each seat
    evidence: Sequence[Verdict] = ()
    line: Hand = Hand()  # the line that the next card must follow, in a game with evidence
    rule_move: str = ""  # asks the viewer to state a rule, whose text is this move's "{}"


def face_down(number: int) -> tuple[None, ...]:
    return (None,) * number


def opened(layouts: Sequence[Layout], seat: int) -> Layout:
    """From every seat's layout: this seat's, with the others' cards as they see them."""
    zones = [zone for zone in layouts[seat].zones if zone.seat in (None, seat)]
    for other, theirs in enumerate(layouts):
        if other != seat:
            zones += [z._replace(pick=False, clicks=()) for z in theirs.zones if z.seat == other]
    return layouts[seat]._replace(zones=zones)


Column = tuple[Card, list[Hand]]


def evidence_lines(evidence: Iterable[Verdict], line: Hand) -> list[list[Column]]:
    """Evidence as people lay it out: lines of accepted cards, each over those refused after it.

    The last is `line`, the one now in play.
    """
    lines: list[list[Column]] = []
    standing = Hand()
    for before, cards, right in (*evidence, Verdict(line, Hand(), True)):
        if before != standing or not lines:
            lines.append([(card, []) for card in before])
        if right:
            lines[-1] += [(card, []) for card in cards]
        else:
            lines[-1][-1][1].append(cards)
        standing = before + cards if right else before
    return lines
