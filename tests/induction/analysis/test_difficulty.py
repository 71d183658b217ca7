import pytest

from cardkit.induction import Rule, library


def test_the_share_of_cards_allowed():
    assert Rule.of("no-clubs").advice().share == pytest.approx(3 / 4)
    assert Rule.parse("card.face").advice().share == pytest.approx(3 / 13)


@pytest.mark.parametrize(
    ("rule", "length", "stuck"),
    [
        ("card > last", 1, 1),
        ("card.rank not in [c.rank for c in line]", 13, 1),
        ("position < 100", 99, 0),
        (lambda line, card: len(line) < 9, 9, 1),
    ],
)
def test_a_dead_end_comes_with_a_shortest_example(rule, length, stuck):
    advice = Rule.of(rule).advice()
    assert (len(advice.dead_end), advice.stuck) == (length, stuck)
    assert not advice.rule.allowed(advice.dead_end)


def test_advice_in_words():
    assert "It has no dead ends." in str(Rule.of("alternate-colors").advice())
    climb = Rule.parse("card > last").advice()
    assert "no card may follow K♠" in climb._repr_html_()
    assert climb.level != "easy"


@pytest.mark.parametrize("name", ["alternate-colors", "no-clubs", "four-tasks"])
def test_a_sample_of_the_library_is_graded_as_listed(name):
    # If the learner has changed: python -m tests.benchmarks.grades --write
    entry = library[name]
    advice = entry.rule.advice()
    assert entry.plays / 1.6 <= advice.plays <= entry.plays * 1.6
