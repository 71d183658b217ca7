from xml.etree import ElementTree

from cardkit import Card
from cardkit.card import PACK
from cardkit.induction import Rule
from tests.induction.written_rules import LIBRARY


def verdict(grid, last, card):
    return grid.verdict(Card.parse(last).index, Card.parse(card).index)


def test_the_grid_of_a_rule_about_the_last_card_is_the_whole_rule():
    grid = Rule.of("by-suit").grid()
    for last in PACK:
        for card in PACK:
            expected = "always" if LIBRARY["by-suit"]([last], card) else "never"
            assert verdict(grid, last, card) == expected
    assert "whole rule" in grid.caption
    assert f"{13 * (39 + 26 + 26 + 4):,} are allowed" in repr(grid)


def test_the_grid_owns_up_to_a_rule_that_looks_further_back():
    for rule in (Rule.of("no-three-alike"), Rule.of(LIBRARY["no-three-alike"])):
        grid = rule.grid()
        assert (verdict(grid, "5H", "6S"), verdict(grid, "5H", "6D")) == ("always", "sometimes")
        assert "looks at more than the last card" in grid.caption
        assert "depends on the rest of the line" in grid.svg()
        assert verdict(rule.grid("2H"), "5H", "6D") == "never"
        assert verdict(rule.grid("2S"), "5H", "6D") == "always"


def test_a_rule_shows_as_words_text_and_picture():
    rule = Rule.parse("card.rank < last.rank")
    page = rule._repr_html_()
    assert rule.describe() in page
    assert "card.rank &lt; last.rank" in page
    assert '<img alt="A grid' in page
    assert ElementTree.fromstring(rule.grid().svg()).tag.endswith("svg")
