"""Cards and evidence as HTML, for the table and the rule lab."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from cardkit.card import Card, Hand
from cardkit.engine import Verdict
from cardkit.engine.layout import Column, evidence_lines
from cardkit.markup import Html, tag
from cardkit.screens.controls import group

CAPTION = "A line is a starter, then the accepted cards. Under a card (✗): those refused after it."


def _classes(card: Card | None, look: str) -> str:
    face = f"f{card.index}" if card else "back"
    return "".join(f".ck-{name}" for name in ("card", face, *look.split()))


@cache
def card_image(card: Card | None, look: str = "") -> Html:
    """A card, or with None its back. Its look is any of "small", "dim", "marked" and "newest"."""
    if card is None:
        return tag(f"span{_classes(card, look)}")
    return tag(f"span{_classes(card, look)}", role="img", aria_label=card.name)


def card_button(card: Card | None, arg: str, look: str, *inside: Html, **more: Any) -> Html:
    """A card that sends the action "card" with `arg`."""
    more.setdefault("aria_label", card.name if card else "face-down card")
    element = f"button{_classes(card, look)}"
    return tag(element, inside, type="button", data_do="card", data_with=arg, **more)


def badge(right: bool) -> Html:
    kind, words = ("right", "✓ Right") if right else ("wrong", "✗ Wrong")
    return tag(f"span.ck-badge.ck-{kind}", words)


def evidence(plays: Sequence[Verdict], line: Hand) -> Html:
    """The line in play with refused cards under the card that they failed to follow; then the
    lines that were picked up, latest first."""
    *earlier, current = evidence_lines(plays, line)
    last = plays[-1] if plays else None
    ended = bool(last and not last.right and last.line != line)
    newest = None if ended or not last else last.right
    slot = tag("span.ck-slot", "?", aria_hidden=True)
    lines = [_line(old, False if ended and old is earlier[-1] else None) for old in earlier[::-1]]
    return tag(
        "div.ck-evidence",
        tag("div.ck-caption", CAPTION),
        _line(current, newest, slot),
        bool(earlier) and tag("div.ck-caption", "Earlier lines, latest first"),
        tag("div.ck-earlier", lines),
    )


def _line(columns: Sequence[Column], newest: bool | None, end: Html | None = None) -> Html:
    """`newest` is the verdict on the latest play, if that is in this line."""
    drawn = [_column(card, tuple(refused), None) for card, refused in columns[:-1]]
    drawn.append(_column(columns[-1][0], tuple(columns[-1][1]), newest))
    return group("div.ck-line", "The line", drawn, end)


@lru_cache(maxsize=2048)
def _column(card: Card, refused: tuple[Hand, ...], newest: bool | None) -> Html:
    strings = []
    for number, string in enumerate(refused, 1):
        look = ".ck-newest" if newest is False and number == len(refused) else ""
        label = "refused here: " + ", then ".join(wrong.name for wrong in string)
        images = (card_image(wrong, "small") for wrong in string)
        strings.append(tag(f"span.ck-refused{look}", images, role="img", aria_label=label))
    return tag("span.ck-column", card_image(card, "small newest" if newest else "small"), strings)
