import re

import pytest

from cardkit.induction import Rule, library
from tests.induction.written_rules import TWENTY


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("card.color != last.color", "Play a card of the opposite color to the last card."),
        ("card.rank > 4 and not card.rank >= 10", "Play a card from 5 to 9."),
        ("card.suit in (hearts, diamonds) and card.rank % 2", "Play an odd red card."),
        ("not (card.red or card.face)", "Play a black card from ace to 10."),
        ("card.rank in (1, 8)", "Play an ace or an 8."),
        ("card != 'QS'", "Play a card other than the queen of spades."),
        ("card.rank > 1", "Play a card other than an ace."),
        ("all(card > c for c in line[-2:])", "Play a card higher than each of the last two cards."),
        (
            "card.red and card.face != last.odd",
            "Play a red card that is a face card exactly when the last card is even.",
        ),
        ("False", "No card may be played."),
        ("last.rank < card.rank", "Play a card higher than the last card."),
        ("last.rank - card.rank == 2", "Play a card that is exactly 2 ranks below the last card."),
        ("abs(card - last) >= 4", "Play a card that is at least 4 ranks away from the last card."),
        (
            "(card - last) % 13 in (1, 2, 3)",
            "Play a card that is 1 to 3 ranks above the last card, with the ace following the "
            "king.",
        ),
        (
            "prime(card + last)",
            "Play a card whose rank, added to the last card's rank, makes a prime number.",
        ),
        ("card.rank < 4 or card.rank > 9", "Play a card below 4 or above 9."),
        (
            "last.red and card.odd or last.black and card.face",
            "After a red card, play an odd card. After a black card, play a face card.",
        ),
        (
            "card.red != last.odd",
            "After an odd card, play a black card. After an even card, play a red card.",
        ),
        (
            "last.suit != hearts or card.suit == spades",
            "After a heart, play a spade. After any other card, anything goes.",
        ),
        (
            "True if card.red else card < last",
            "A red card is always allowed. A black card must be lower than the last card.",
        ),
        (
            "card.red if position % 3 == 1 else card.face",
            "If the new card's position is 4, 7, 10 and so on, play a red card. Otherwise, play a "
            "face card.",
        ),
        (
            "card.red or count(clubs) < 3",
            "If the line holds at least 3 clubs, play a red card. Otherwise, anything goes.",
        ),
        (
            "card.red or streak(suit) <= 2",
            "If the same suit has just come three times running, play a red card. Otherwise, "
            "anything goes.",
        ),
        (
            "card.suit == line[-2].suit",
            "Play a card of the same suit as the card two places back. While the line is too "
            "short to tell, anything goes.",
        ),
        (
            "card.rank not in [c.rank for c in line]",
            "Play a card whose rank is not yet in the line.",
        ),
    ],
)
def test_descriptions(text, english):
    assert Rule.parse(text).describe() == english


def test_no_code_shows_through_and_no_two_rules_read_alike():
    described = [Rule.of(rule).describe() for rule in library.names]
    assert len(set(described)) == len(described)
    for english in described + [Rule.parse(text).describe() for text in TWENTY]:
        assert not re.search(r"[`=<>%\[\]_]|\w\.\w|such that", english), english
