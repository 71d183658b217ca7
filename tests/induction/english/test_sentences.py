import random
import re
from itertools import islice

import pytest

from cardkit.card import PACK
from cardkit.induction import Rule, library
from cardkit.induction.english.cases import ANY, cases_of, gaps
from cardkit.induction.language.compiler import compiled
from tests.induction.english import plain_reader
from tests.induction.likely_rules import likely_rules
from tests.induction.written_rules import TWENTY


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("card.color != last.color", "Play a card of the opposite color to the last card."),
        ("card.rank > 4 and not card.rank >= 10", "Play a card from 5 to 9."),
        ("card.suit in (hearts, diamonds) and card.rank % 2", "Play an odd red card."),
        ("not (card.red or card.face)", "Play a black card from ace to 10."),
        (
            "position % 2 == 0 and card.red or position % 2 == 1 and card.suit == line[-2].suit",
            "If the new card's position is even, play a red card. Otherwise, play a card of the "
            "same suit as the card two places back. The last card is one place back. "
            "The starter's position is 1.",
        ),
        (
            "position < 100 and card.red or position > 200 and card.black",
            "Play any one of these: (1) a red card, provided that the new card's position is less "
            "than 100; (2) a black card, provided that the new card's position is more than 200. "
            "The starter's position is 1.",
        ),
        ("card.rank in (1, 8)", "Play an ace or an 8."),
        ("card != 'QS'", "Play a card other than the queen of spades."),
        ("card.rank > 1", "Play a card other than an ace."),
        (
            "card.rank <= last.rank + 3",
            "Play a card that is lower than the last card, or 1 to 3 ranks above it, or equal to "
            "it in rank.",
        ),
        (
            "card.rank != last.rank + 1",
            "Play a card that is not exactly 1 rank above the last card.",
        ),
        (
            "card.red or card > last and card.suit != last.suit",
            "Play any one of these: (1) a red card; (2) a card that is higher than the last card "
            "and a different suit from it.",
        ),
        (
            "(card.red or card > last) and card.suit != last.suit",
            "Play a card such that both of these hold: (1) the new card is red or higher than the "
            "last card; (2) the new card is a different suit from the last card.",
        ),
        (
            "card.color != last.color or card == 'QS'",
            "Play a card of the opposite color to the last card, except that the queen of spades "
            "is always allowed.",
        ),
        (
            "card > max(c.rank for c in line if c.red)",
            "Play a card whose rank is more than the highest rank of the red cards in the line. "
            "But if none of the cards in the line is red, anything goes.",
        ),
        (
            "len(line) > 1 and card.suit == line[-2].suit",
            "If the number of cards in the line is more than 1, play a card of the same suit as "
            "the card two places back. Otherwise, no card may be played. The last card is one "
            "place back.",
        ),
        (
            "all(card > c for c in line[-2:])",
            "Play a card higher than each of the last two cards. While the line is shorter, "
            '"the last two cards" means all of it.',
        ),
        (
            "card.red and card.face != last.odd",
            "Play a card such that both of these hold: (1) the new card is red; (2) the new card "
            "is a face card exactly when the last card is even.",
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
            "face card. The starter's position is 1.",
        ),
        (
            "card.red or count(clubs) < 3",
            "If the line holds at least 3 clubs, play a red card. Otherwise, anything goes.",
        ),
        (
            "card.red or streak(suit) <= 2",
            "If the line ends in at least three cards of one suit, play a red card. Otherwise, "
            "anything goes.",
        ),
        (
            "card.suit == line[-2].suit",
            "Play a card of the same suit as the card two places back. But if the line is just "
            "the starter, anything goes. The last card is one place back.",
        ),
        (
            "not (card.red or last.red)",
            "Play a black card, provided that the last card is black; if not, no card may be "
            "played.",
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


def misread(rule, read, plays):
    """The plays on which some reading of the English is at odds with the rule."""
    return [play for play in plays if plain_reader.verdicts(read, *play) != {rule(*play)}]


def random_plays(rng, count):
    return [(rng.choices(PACK, k=rng.randint(1, 5)), rng.choice(PACK)) for _ in range(count)]


def readable(rule):
    read = plain_reader.cases(rule.describe())
    return read if all(whens and whats for whens, whats in read) else None


def test_every_reading_of_the_english_agrees_with_the_rule():
    plays, checked = random_plays(random.Random(0), 200), 0
    for rule in islice(likely_rules(random.Random(0)), 500):
        if read := readable(rule):
            assert not misread(rule, read, plays), (rule, rule.describe())
            checked += 1
    assert checked > 320  # the reader knows no sums, counts or cycles


@pytest.mark.parametrize("sign", ["<", "<=", ">", ">=", "==", "!="])
@pytest.mark.parametrize("step", ["card - last", "steps(last, card)", "distance(card, last)"])
def test_every_step_in_rank_reads_true(step, sign):
    plays = [([last], card) for last in PACK[:13] for card in PACK[:13]]
    for amount in range(-10, 11) if "-" in step else range(1, 11):
        rule = Rule.parse(f"{step} {sign} {amount}")
        read = readable(rule)
        assert read and not misread(rule, read, plays), (rule, rule.describe())


def test_the_reader_sees_a_sentence_with_two_meanings():
    read = plain_reader.cases("Play a card that is red or odd and higher than the last card.")
    assert plain_reader.verdicts(read, [PACK[12]], PACK[13]) == {True, False}


def holds(test, scope):
    """As a person would check it: "and" stops at the first part that is false."""
    if test.op == "and":
        return all(holds(part, scope) for part in test.args)
    return compiled(test)(scope)


def test_the_cases_of_a_rule_give_its_verdicts_and_never_look_too_far_back():
    rng = random.Random(0)
    plays = random_plays(rng, 40)
    for rule in islice(likely_rules(rng), 300):
        tree = rule.judge.tree
        cases = [*((gap, ANY) for gap in gaps(tree)), *cases_of(tree)]
        for line, card in plays:
            scope = {"line": tuple(line), "card": card}
            test = next(test for question, test in cases if holds(question, scope))
            assert compiled(test)(scope) == rule(line, card), (rule, line, card)
