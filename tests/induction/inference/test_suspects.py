import pytest

from cardkit import cards
from cardkit.card import PACK
from cardkit.induction import Rule
from cardkit.induction.inference.exception_clauses import described
from cardkit.induction.inference.suspects import Suspects
from tests.benchmarks.reverse_game import play


@pytest.mark.parametrize(
    "text",
    [
        "card.black and card != '2C'",
        "card.suit != last.suit or last == 'QH'",
        "card.suit != last.suit or position == 10",
    ],
)
def test_a_rule_with_an_exception_is_named(text):
    assert play(Rule(text), seed=0)[0].now.found.compare(text)


def test_every_suspect_fits_the_plays_and_the_chances_are_theirs():
    secret, line = Rule("card.red or card == 'QS'"), cards("5S")
    suspects, plays = Suspects.before_any_play().without(Rule("card.red").judge), []
    for card in cards("2H 3C 9D KS QS 4S 7D QC AH 8C JD 6S QH 10C KD 2S"):
        plays.append((line, card, right := secret(line, card)))
        suspects = suspects.after(line, [card], right)
        line += [card] * right
    best = suspects.best(500)
    assert all(
        rule.allows(tuple(line), card) == right for rule, _ in best for line, card, right in plays
    )
    unlisted = 1 - sum(p for _, p in best)
    assert -1e-9 < unlisted < 0.05
    for card, chance in zip(PACK, suspects.chances(line), strict=True):
        listed = sum(p for rule, p in best if rule.allows(tuple(line), card))
        assert listed - 1e-6 <= chance <= listed + unlisted + 1e-6


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("last.rank == king or card.red", ", except that a card after a king is always allowed."),
        ("card.red and card.rank != 8", ", except that an eight is never allowed."),
        (
            "(card.red if last.odd else card.even) or card == 'QS'",
            "The exception is that the queen of spades is always allowed.",
        ),
        ("card.red and card.even", Rule("card.red and card.even").describe()),
    ],
)
def test_an_exception_is_told_apart(text, ending):
    assert described(Rule(text)).endswith(ending)
