from random import Random

import pytest

from cardkit import cards
from cardkit.induction import Rule
from tests.induction.random_rules import can_produce, condition, shortest_difference
from tests.induction.written_rules import red, suit


@pytest.mark.parametrize(
    ("secret", "guess"),
    [
        ("card.color != last.color", "card.red == last.black"),
        ("card.color == line[-3].color", "card.red != line[-3].black"),
        (
            "card.rank not in [c.rank for c in line[-3:]]",
            "all(card.rank != c.rank for c in line[-3:])",
        ),
        ("card.red == (position % 6 < 3)", "card.red == even(position // 3)"),
        (
            "streak(color) < 2 or card.color != last.color",
            "len({c.color for c in line[-2:] + [card]}) > 1 or position == 2",
        ),
        ("card.odd == odd(count(red))", "card.odd == odd(len(line) - count(black))"),
        ("card.red or position < 500", "card.red or len(line) <= 498"),
        ("count(card.suit) < 3", "sum(c.suit == card.suit for c in line) <= 2"),
        ("card > max(c.rank for c in line)", "card > last"),
        (
            "card.red or count(c.face for c in line[1:]) < 3",
            "card.red or sum(c.face for c in line[1:]) <= 2",
        ),
        # These differ only on lines that the secret cannot produce.
        ("card.color == last.color", "card.color == first.color"),
        ("suit-triples", "(card.suit == last.suit) == (position % 3 != 1)"),
    ],
)
def test_two_wordings_are_proved_the_same(secret, guess):
    verdict = Rule.of(secret).compare(guess)
    assert (verdict.counterexample, verdict.exact, bool(verdict)) == (None, True, True)
    assert str(verdict) == "They are the same rule."


def check(secret, guess, length):
    secret, guess = Rule.of(secret), Rule.of(guess)
    line, card = secret.counterexample(guess)
    assert can_produce(secret, line)
    assert secret(line, card) != guess(line, card)
    assert len(line) == length


@pytest.mark.parametrize(
    ("secret", "guess", "length"),
    [
        ("card.red", "card.black", 1),
        ("True", "card != 'QH' or line[-3] != '7C' or last != '2D'", 3),
        ("card.red or position < 700", "card.red or position < 701", 699),
        ("card.red or position % 20 > 0", "card.red or position % 40 > 0", 19),
        ("card.red or position % 7 + position % 11 > 0", "True", 76),
        ("True", "streak(rank) < 9", 9),
        ("alternate-colors", "card.color != last.color and count(hearts) < 6", 11),
        ("True", "sum(c.rank for c in line) <= 100", 8),
        ("True", "sum(c.rank - 7 for c in line) > -30", 5),
        ("True", "len({c.rank for c in line}) < 13", 13),
        ("card.red == prime(position)", "card.red == (position in (2, 3, 5, 7, 11, 13))", 16),
        ("True", "count(red) - count(black) < 12", 12),
    ],
)
def test_the_counterexample_is_a_shortest(secret, guess, length):
    check(secret, guess, length)
    assert Rule.of(secret).compare(guess).exact


@pytest.mark.parametrize(
    ("guess", "length"),
    [
        (lambda s, c: c.rank != 7 or s[-1].code != "QH", 1),
        (lambda s, c: len(s) < 3 or s[-3].rank != 7 or suit(s[-1]) != "H", 3),
        (lambda s, c: len(s) < 6 or len({suit(x) for x in s[-6:]}) > 1, 6),
        (lambda s, c: sum(map(red, s)) < 10, 10),
        (lambda s, c: sum(x.rank == 1 for x in s) < 4, 4),
        (lambda s, c: len(s) < 60, 60),
    ],
)
def test_a_search_finds_where_a_function_differs(guess, length):
    check("True", guess, length)


def test_a_search_says_that_it_is_one():
    verdict = Rule.of("only-red").compare(lambda line, card: red(card))
    assert (verdict.same, verdict.exact, verdict.covered) == (True, False, 2)
    assert "not a proof" in str(verdict)


def test_the_verdict_says_who_allows_the_card():
    verdict = Rule.parse("card != '5D'").compare("True")
    assert not verdict
    assert str(verdict) == "After A♠, the rule refuses 5♦ but the guess allows it."


def test_random_pairs_against_brute_force():
    rng, few, lengths = Random(3), cards("AS 8S QH 3D 6C"), set()
    # Keeping the secret to five cards lets brute force reach lines of five.
    among = f"in {tuple(card.code for card in few)}"
    for _ in range(40):
        shared, one, two = (condition(rng, 0) for _ in range(3))
        late = f"position < {rng.randint(2, 5)}"
        secret, guess = (
            Rule.parse(
                f"(({shared}) if {late} else ({own})) if card {among} and first {among} and "
                "position < 7 else False"
            )
            for own in (one, two)
        )
        expected = shortest_difference(secret, guess, 5, few)
        lengths.add(expected)
        if expected:
            check(secret, guess, expected)
        else:
            assert secret.counterexample(guess) is None
    assert len(lengths) >= 5


def test_memories_that_cannot_fit_go_straight_to_a_search():
    # Trying first for a proof would cover lines of three cards too, and take seconds.
    verdict = Rule.parse("card not in line").compare("count(card) == 0")
    assert (verdict.same, verdict.exact, verdict.covered) == (True, False, 2)
