import contextlib
import warnings
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardkit import CardkitError
from cardkit.induction import Rule
from tests.induction.random_rules import condition


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("card.colour != last.colour", "card.color != last.color"),
        ("card.suit = heart", "card.suit == hearts"),
        ("  Card.Suit == Suit.HEARTS.\r\n", "card.suit == hearts"),
        ("\ufeffcard.suit\u00a0==\t“Hearts”", "card.suit == hearts"),
        ("card.suit in [♥\ufe0f, ♢]", "card.suit in (hearts, diamonds)"),
        ("card.rank ≥ last.rank − 2", "card.rank >= last.rank - 2"),
        ("card.rank => 3 && !card.is_red()", "card.rank >= 3 and not card.red"),
        ("card.rank mod 2 = 0", "card.rank % 2 == 0"),
        ("card.red  # the first part\nor card.court", "card.red or card.face"),
        ("lambda line, card: card.rank > line[-1].rank", "card.rank > last.rank"),
        ("`return card > previous`", "card.rank > last.rank"),
        ("card is face", "card.face"),
        ("card is not a", "card.rank != ace"),
        ("card.suit == red", "card.color == red"),
        ("card.rank is even", "card.even"),
        ("position is odd", "odd(position)"),
        ("rank in ('J', Q, 13)", "card.rank in (jack, queen, king)"),
        ("color(card) == colour(line[0])", "card.color == first.color"),
        ("card == 'queen of hearts'", "card == 'QH'"),
        ("card.red if position % 2 else true", "card.red if position % 2 != 0 else True"),
        ("line.count(hearts) < 3", "count(hearts) < 3"),
        ("ｃａｒｄ．ｒｅｄ", "card.red"),
    ],
)
def test_what_is_unambiguous_is_accepted(typed, meant):
    assert Rule.parse(typed).text == meant


@pytest.mark.parametrize(
    ("typed", "marked", "advice"),
    [
        ("card.colur != last.color", "colur", "Did you mean 'color'?"),
        ("crad.red", "crad", "Did you mean 'card'?"),
        ("prme(card.rank)", "prme", "Did you mean 'prime'?"),
        ("card.suit = ♥ or card.suit = harts", "harts", "Did you mean 'hearts'?"),
        ("card.suit == 'hart'", "'hart'", "Did you mean 'hearts'?"),
        ("card.suit == hearts or diamonds", "diamonds", "card.suit in (diamonds, ...)"),
        ("card.suit == (hearts, clubs)", "card.suit == (hearts, clubs)", "in (hearts, clubs)"),
        ("card.rank % 2", "card.rank % 2", "not a yes-or-no test"),
        ("red if last.odd else black", "red if last.odd else black", "card.color == (red if"),
        ("card.red if last.odd", "if", "no 'else'"),
        ("if last.red then card.black", "if", "Write a choice as"),
        ("card.rank > 3 and < 9", "<", "card.rank > 3 and card.rank < 9"),
        ("card == 10H", "10H", "in quotes"),
        ("card.red or card.rank == 14", "card.rank == 14", "1 (ace) to 13"),
        ("card.color == hearts", "card.color == hearts", "Did you mean .suit?"),
        ("card.suit > last.suit", "card.suit > last.suit", ".index(card.suit)"),
        ("card.rank in line", "card.rank in line", "[c.rank for c in line]"),
        ("line.red", "line.red", "line[-2]"),
        ("{red: card.odd}[last.color]", "{red: card.odd}[last.color]", "what to do for black"),
        ("card.red and (last.odd", "(", "never closed"),
        ("card.red)", ")", "no partner"),
        ("card.rank % 0 == 1", "card.rank % 0", "divided by zero"),
        ("card.red ☃", "☃", "cannot use"),
        ("any(card.red for card in line)", "card", "another name"),
        ("distance(card) > 2", "distance(card)", "distance(card, last)"),
        ("card.__class__", "__class__", "A card has no"),
        ("open('notes.txt')", "'notes.txt'", "is not a suit"),
    ],
)
def test_a_mistake_gets_a_caret_and_advice(typed, marked, advice):
    with pytest.raises(CardkitError) as error:
        Rule.parse(typed)
    message, shown, carets = str(error.value).splitlines()
    assert advice in message
    assert shown[carets.index("^") : len(carets)] == marked


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (None, "as text"),
        ("card.red or " * 200 + "True", "too long"),
        ("rank>1or " * 200 + "True", "space"),
        ("face or " * 240 + "True", "too long"),
        ("(" * 60 + "card.red" + ")" * 60, "too deeply"),
        ("not " * 60 + "card.red", "too deeply"),
        ("-" * 1900 + "1 < card.rank", "too deeply"),
        ("1+" * 900 + "1 < card.rank", "too deeply"),
        ("card.rank < 9**9**9", "power"),
        ("card.rank < ((99**4)**4)**4", "too large"),
        ("card.rank < 1" + "0" * 1000, "too large"),
        ("card.rank in range(999999)", "range"),
        ("card == line[-5000]", "too far"),
        ("any(any(any(x == y == z for z in line) for y in line) for x in line)", "too much work"),
        ("0 < (" * 24 + "1" + ") < 2" * 24, "too much work"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_text_past_the_limits_is_refused(text, cause):
    with pytest.raises(CardkitError, match=cause):
        Rule.parse(text)


def check_usable(rule):
    assert Rule.parse(rule.text) == rule
    assert rule.describe().endswith(".")
    for line in ("", "5H", "5H KS 5H 2C"):
        assert rule(line, "QD") is ("Q♦" in str(rule.allowed(line)))
    assert rule.judge.memory | rule.judge.memory == rule.judge.memory


def test_the_text_of_a_rule_reads_back_as_the_same_tree():
    rng = Random(1)
    for _ in range(100):
        rule = Rule.parse(condition(rng, 2))
        assert Rule.parse(rule.text).judge.tree == rule.judge.tree
        check_usable(rule)


WORDS = """
    card last line position 0 2 -1 0.5 hearts red odd True 'QH' card.rank last.suit card.red
    line[-2] line[-2:] range(3) (hearts,clubs) (1,red) count(red) streak(suit)
"""
OPERATORS = "+ - * / // % ** == != < in and or"
OF_ONE = "abs int prime square len set sorted sum max any streak count"
OF_TWO = "after steps distance min all"
ATOMS = st.sampled_from(WORDS.split())
FORMS = (
    *(f"{{}} {operator} {{}}" for operator in OPERATORS.split()),
    *(f"{function}({{}})" for function in OF_ONE.split()),
    *(f"{function}({{}}, {{}})" for function in OF_TWO.split()),
    *("not {}", "-{}", "{}[{}]", "{}[1:]", "{}.rank", "{}.index({})", "{}.count({})", "({}, {})"),
    *("{} if {} else {}", "{} < {} <= {}", "[{} for x in {}]", "[x for x in {} if {}]"),
    *("{{{}: {}}}[{}]", "{{{}, {}}}", "opposite({})"),
)
PARTS = st.recursive(
    ATOMS,
    lambda part: st.builds(
        lambda form, *parts: f"({form.format(*parts)})", st.sampled_from(FORMS), part, part, part
    ),
    max_leaves=9,
)


@settings(max_examples=300)
@given(st.one_of(st.text(), PARTS, st.builds("{} == {}".format, PARTS, PARTS)))
def test_any_text_works_or_gets_a_clear_error(text):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        rule = None
        with contextlib.suppress(CardkitError):
            rule = Rule.parse(text)
        if rule:
            check_usable(rule)
