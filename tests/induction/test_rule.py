import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest

from cardkit import CardkitError, cards
from cardkit.induction import Puzzle, Rule


def higher(line, card):
    """Go up in <rank>.

    More detail.
    """
    return card.rank > line[-1].rank


def test_every_way_to_name_a_rule():
    rule = Rule.parse("card.color != last.color")
    puzzle = Puzzle(rule, 3)
    ways = (rule, rule.text, "alternate-colors", " Alternate_Colours ", puzzle, puzzle.code.lower())
    assert {Rule.of(way) for way in ways} == {rule}


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("alternat-colors", "Did you mean 'alternate-colors'"),
        ("parity and colr", "Did you mean 'parity-and-color'"),
        ("low-crads", "Did you mean 'low-cards'"),
        ("easy", "is a level"),
        ("1A4X-T57", "not a puzzle code"),
        ("IA4X T57", "not a puzzle code"),
        ("card is rde", "Did you mean 'red'"),
        (None, "not a rule"),
        (lambda card: True, "def rule.line, card"),
    ],
)
def test_what_is_no_rule_is_explained(given, message):
    with pytest.raises(CardkitError, match=message):
        Rule.of(given)


@pytest.mark.parametrize("given", ["card.rank > last.rank", higher])
def test_rules_are_values(given):
    rule = Rule.of(given)
    assert rule("2S 5H", "six of clubs") is rule(["5H"], "6C") is True
    assert rule.allowed(iter(cards("QH"))) == cards("KS KH KD KC")
    assert {pickle.loads(pickle.dumps(rule)), copy.deepcopy(rule), Rule.of(given)} == {rule}
    assert rule != Rule.parse("last.rank < card.rank")
    with pytest.raises(AttributeError):
        rule.text = "True"
    for line, card in (("joker", "5H"), ("5H", "joker")):
        with pytest.raises(CardkitError, match="joker"):
            rule(line, card)


def test_a_function_is_described_by_its_docstring():
    rule = Rule.of(higher)
    assert (rule.text, rule.describe()) == (None, "Go up in <rank>.")
    assert "&lt;rank&gt;" in rule._repr_html_()


def test_a_function_that_raises_shows_where():
    def two_back(line, card):
        return card.color == line[-2].color

    with pytest.raises(CardkitError) as error:
        Rule.of(two_back)("5H", "6S")
    for part in ("6♠", "5♥", "IndexError", "return card.color == line[-2].color"):
        assert part in str(error.value)


@pytest.mark.parametrize("verdict", [None, 1, 0, "yes", [True], np.array([True, False])])
def test_a_function_must_return_a_truth_value(verdict):
    with pytest.raises(CardkitError, match=r"6♠ may follow the line 5♥.*not True or False"):
        Rule.of(lambda line, card: verdict)("5H", "6S")


def test_numpy_truth_values_will_do():
    rule = Rule.of(lambda line, card: np.int64(card.rank) > 6)
    assert (rule("5H", "7S"), rule("5H", "6S")) == (True, False)


def test_rules_need_only_the_standard_library():
    program = (
        "import sys; from cardkit.induction import Rule; Rule.of('by-suit').compare('True'); "
        "assert 'numpy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
