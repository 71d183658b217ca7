"""What all three screens draw: the evidence, the pack, a question and its two answers."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from cardkit.card import PACK, Card, Hand
from cardkit.engine import Layout, Verdict
from cardkit.engine.picture import as_image
from cardkit.induction import Puzzle, Rule
from cardkit.markup import Html, button, joined, tag
from cardkit.screens import card_html
from cardkit.screens.controls import Controls, group

RECENT = 40  # plays on show, until all are asked for
PICTURED = 200  # and in a still picture
Evidence = Sequence[tuple[Hand, Card | Hand, bool]]


def evidence(plays: Evidence, line: Hand, controls: Controls) -> Html:
    """The plays as at the table. Only the recent ones, so that a long game stays quick."""
    whole = "all_plays" in controls.switches
    label = f"Show only the last {RECENT}" if whole else f"Show all {len(plays)} plays"
    drawn = card_html.evidence(*_latest(plays, line, len(plays) if whole else RECENT))
    look = "div.ck-record.ck-whole" if whole else "div.ck-record"
    box = group(look, "Evidence", drawn, data_end=".ck-line", tabindex=0)
    return joined(box, tag("div.ck-older", len(plays) > RECENT and button(label, "all_plays")))


def picture(status: str, plays: Evidence, line: Hand) -> str:
    """The evidence as an image, for readers with no kernel."""
    verdicts, line = _latest(plays, line, PICTURED)
    return as_image(Layout(status, (), evidence=verdicts, line=line), None)


def _latest(plays: Evidence, line: Hand, size: int) -> tuple[list[Verdict], Hand]:
    """The last plays, and the line, without the cards that came before them."""
    cut = len(plays[-size][0]) - 1 if len(plays) > size else 0
    verdicts = []
    for before, laid, right in plays[-size:]:
        if len(before) == 1:  # a new line, which is shown from its starter
            cut = 0
        cards = Hand([laid]) if isinstance(laid, Card) else laid
        verdicts.append(Verdict(before[cut:], cards, right))
    return verdicts, line[cut:] if len(line) > 1 else line


@lru_cache(maxsize=16)
def pack(cards: Hand = PACK) -> Html:
    """Cards to click, a suit to a row."""
    return spread([card_html.card_button(c, c.code, "small", data_focus="") for c in cards])


def spread(buttons: Sequence[Html]) -> Html:
    """On a phone the whole pack is too small to tap, so it shows the suit that is chosen."""
    if len(buttons) < len(PACK):
        return group("div.ck-pack.ck-held", "Cards to try", buttons, data_arrows="rows")
    suits: list[Html] = []
    for suit in dict.fromkeys(card.suit for card in PACK if card.suit):
        radio = {"type": "radio", "name": "suit", "value": suit, "checked": not suits}
        suits.append(tag(f"label.ck-{suit}", tag("input", **radio, aria_label=suit), suit.symbol))
    cards = group("div.ck-pack", "Cards to try", buttons, data_arrows="rows")
    return tag("form.ck-picker", group("div.ck-suits", "Suit", suits), cards)


def question(line: Hand, card: Card, longest: int = 8) -> Html:
    """A line, and a card set apart after it."""
    return tag(
        "div.ck-question",
        len(line) > longest and tag("span", f"{len(line) - longest} more …"),
        (card_html.card_image(each, "small") for each in line[-longest:]),
        tag("span", "then"),
        card_html.card_image(card, "small newest"),
    )


def right_or_wrong(controls: Controls, do: str) -> Html:
    right = controls.button("✓ Right", do, "right", "yes", data_focus="now")
    return tag("div.ck-bar", right, controls.button("✗ Wrong", do, "wrong", "no"))


def headline(controls: Controls, *words: Any) -> Html:
    """The latest news, or else a refusal that no tab is open to show."""
    refused = controls.notice and not controls.tab
    return tag("div.ck-headline", controls.alert() if refused else tag("p", words))


def warning(rule: Rule) -> Html:
    """Why the rule can hardly be played, if so. That is a clue, so it goes only with the rule."""
    words = Puzzle(rule).warning
    return tag("p.ck-notice", words) if words else Html()


def worded(rule: Rule, english: str = "") -> Html:
    return joined(tag("b", english or rule.describe()), rule.text and [" ", tag("code", rule.text)])
