from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from sympy.abc import a, b, k, n

from cardkit import CardkitError, cards
from cardkit.teaching.checks.equal_answers import as_number, shown
from cardkit.teaching.checks.question_kinds import Kinds, always


def ask(kind, *arguments, **options):
    kinds = Kinds()
    getattr(kinds, kind)("x", *arguments, **options)
    return kinds.asked[0]


def statuses(question, *answers):
    return {question.mark(answer).status for answer in answers}


def test_every_form_of_a_quarter_is_a_quarter():
    typed = "25%", " 25 % ", "1/4", "0,25", ".25", "1 in 4", "¼", "2.5e-1", "13 out of 52"
    objects = 0.25, Fraction(1, 4), sympy.Rational(1, 4), Decimal("0.25"), np.float32(0.25)
    assert statuses(ask("number", Fraction(1, 4)), *typed, *objects, sympy.Float(0.25)) == {"right"}
    assert statuses(ask("number", Fraction(1, 4)), 0.26, "quarter", True, (0, 25), n) == {"wrong"}


@pytest.mark.parametrize(
    "text, value", [("1,326", 1326), ("0,250", 0.25), ("1 1/2", 1.5), ("1½", 1.5), ("−3", -3)]
)
def test_numbers_as_typed(text, value):
    assert as_number(text) == value


@given(st.text() | st.text("0123456789.,/%-e in"))
def test_any_text_is_a_number_or_is_refused(text):
    try:
        assert isinstance(as_number(text), Fraction | float)
    except CardkitError as error:
        assert "not a number" in str(error)


def test_a_decimal_needs_three_figures_and_a_fraction_must_be_exact():
    question = ask("number", Fraction(1, 17))  # 0.0588235
    assert statuses(question, 0.0588, "5.88%", 1 / 17) == {"right"}
    assert statuses(question, 0.0589, Fraction(588, 10_000)) == {"wrong"}
    assert "more digits" in question.mark(0.06).message
    assert "percentage" in question.mark(5.88).message
    assert "three significant figures" in question.mark(...).message


def test_a_count_must_be_exact_however_large():
    assert statuses(ask("number", 635_013_559_600), 635_013_559_601.0, 6.35e11) == {"wrong"}
    assert statuses(ask("number", 10**400), 10**400) == {"right"}


def test_a_stated_tolerance_includes_its_ends():
    question = ask("number", 0.3, within=0.1)
    assert statuses(question, 0.2, 0.4) == {"right"} and statuses(question, 0.41) == {"wrong"}


def test_a_named_mistake_is_not_also_called_a_rounding():
    question = ask("number", Fraction(6, 11), mistakes={"That is the prior.": 0.5})
    assert question.mark(0.5).words.strip() == "That is the prior."
    assert "rounded too far" in question.mark(0.55).message


def test_a_simulated_answer_gets_four_standard_errors():
    coin = ask("estimate", 0.5, trials=10_000)  # a standard error of 0.005
    assert statuses(coin, 0.481, 0.519) == {"right"} and statuses(coin, 0.479) == {"wrong"}
    assert "divide your count" in coin.mark(5012).message
    mean = ask("estimate", 7, trials=100, sd=2)
    assert statuses(mean, 7.7) == {"right"} and statuses(mean, 7.9) == {"wrong"}


def test_feedback_hides_rounding_noise():
    question = ask("expression", 3 * n, at={"n": [0.1]})
    assert question.mark(n).message.endswith("gives 0.1, not 0.3.")


def test_expressions_are_compared_by_value():
    question = ask("expression", sympy.binomial(n, 2), mistakes={"Ordered.": n * (n - 1)})
    whole = sympy.Symbol("n", integer=True)
    forms = whole * (whole - 1) / 2, "n(n-1)/2", 0.5 * n**2 - n / 2, sympy.Sum(k, (k, 0, n - 1))
    assert statuses(question, *forms) == {"right"}
    assert question.mark(n**2 - n).mistake == "Ordered."
    assert "At n = 1, your expression gives 1, not 0" in question.mark(n).message
    assert "depend on k" in question.mark(k).message
    assert statuses(question, "n +", [n], 1 / (n - n)) == {"wrong"}


def test_formulas_of_logic_are_compared_by_truth_table():
    question = ask("expression", sympy.Implies(a, b))
    assert statuses(question, ~a | b, "~(a & ~b)") == {"right"}
    assert "a = False and b = True" in question.mark(sympy.Implies(b, a)).message


def test_a_wrong_function_is_shown_an_input_on_which_it_fails():
    usual = {"Courts are 10.": lambda card: card.rank}
    question = ask("function", lambda card: min(card.rank, 10), cards("2S KH"), mistakes=usual)
    result = question.mark(lambda card: card.rank)
    assert result.mistake == "Courts are 10."
    assert result.message == "`x(K♥)` gave `13`, but should give `10`."
    assert "`x(2♠)` stopped with `AttributeError" in question.mark(lambda c: c.size).message
    assert "`return`" in question.mark(lambda card: None).message
    assert statuses(question, lambda card: ..., ..., None) == {"blank"}


def test_a_function_cannot_spoil_its_inputs():
    question = ask("function", lambda pile, n: pile[-1] + n, [([1, 2], 1), ([5], 0)])
    assert [question.mark(lambda pile, n: pile.pop() + n).status for _ in "12"] == ["right"] * 2


def test_rules_are_compared_by_meaning():
    question = ask("rule", "card.color != last.color", mistakes={"Same.": "card.red == last.red"})
    assert question.mark(lambda line, card: card.color != line[-1].color).passed
    assert question.mark("card.black == last.red").passed
    assert question.mark("card.color == last.color").mistake == "Same."
    assert "allows" in question.mark("True").message and "refuses" in question.mark("False").message
    assert question.mark("card.colr").status == "wrong"


def test_choices_as_typed():
    assert statuses(ask("choice", "ac"), "A, C", "(c) and (a)", ["a", "c"], "ca") == {"right"}
    assert statuses(ask("choice", "b"), "ab", "e", 2) == {"wrong"}
    assert statuses(ask("choice", "true", ["true", "false"]), True, " True. ") == {"right"}


def test_cards_as_typed():
    question = ask("cards", "10H JS")
    assert statuses(question, "js, th", ["♥10", "jack of spades"]) == {"right"}
    assert "1 more card" in question.mark("JS").message
    assert "2♣ should not" in question.mark("JS 10H 2C").message
    assert "order" in ask("cards", "10H JS", ordered=True).mark("JS 10H").message


def test_values_are_compared_whatever_their_types():
    assert ask("value", {1: Fraction(1, 2), 2: 0}).mark({1: 0.5}).passed
    assert statuses(ask("value", [1, 2]), (1, 2), np.array([1, 2]), range(1, 3)) == {"right"}
    assert statuses(ask("value", [1, 2]), [2, 1], {1, 2}, [1], "12", 1) == {"wrong"}
    assert ask("value", [1, 2, 2], ordered=False).mark([2, 1, 2]).passed
    assert not ask("value", [1, 2, 2], ordered=False).mark([2, 1, 1]).passed


def test_a_custom_test_may_return_a_sentence_or_a_truth_or_assert():
    def test(number):
        if number <= 0:
            raise AssertionError("Too small.")
        return "Too big: try less." if number > 9 else number == np.int64(5)

    question = ask("custom", test, mistakes={"Too big": 10})
    assert [question.mark(x).words.strip() for x in (0, 11, 5)] == [
        "Too small.",
        "Too big: try less.",
        "",
    ]
    assert question.mark(11).mistake == "Too big" and not question.mark(4).passed
    assert "TypeError" in question.mark("5").message


def test_written_answers_and_logs_are_never_marked_right_or_wrong():
    assert statuses(ask("written", ["a point"]), "Anything.") == {"handed in"}
    assert statuses(ask("written", ["a point"]), "\n...\n", "") == {"blank"}
    assert "not a card" in ask("log", ["a point"], read=cards).mark("nonsense").message


@pytest.mark.parametrize(
    "question, solution, fault",
    [
        (ask("number", 4), 5, "The solution, 5, fails"),
        (ask("number", 4, same="five"), 4, "An equal form"),
        (ask("number", 4, mistakes={"Oops.": 2 * 2}), 4, "'Oops.' passes"),
        (ask("number", 4, mistakes={"A.": 3, "B.": 3}), 4, "'B.' is not named"),
        (ask("number", 4, mistakes={3: "Oops."}), 4, "Write mistakes as"),
        (ask("estimate", 0.01, trials=100), 0.01, "lazy answer 0 passes"),
        (ask("function", abs, [1, -1]), abs, "lazy answer (always return 1) passes"),
        (ask("custom", callable), abs, "lazy answer"),
    ],
)
def test_a_bad_check_is_caught_by_its_own_test(question, solution, fault):
    assert fault in "\n".join(question.faults(solution))


def test_a_misspelled_option_is_refused():
    with pytest.raises(CardkitError, match="Did you mean 'hints'"):
        ask("number", 1, hint=["..."])


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ([0.1 + 0.2, (0.75 - 1e-16, 1)], "[0.3, (0.75, 1)]"),
        ({"half": Fraction(1, 2), "rule": always(1)}, "{'half': 1/2, 'rule': (always return 1)}"),
        (cards("5S"), "[5♠]"),
        (list(range(10**6)), "[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14,…"),
    ],
    ids=["floats", "dict", "one card", "long"],
)
def test_values_inside_others_are_shown_as_a_student_would_write_them(value, text):
    assert shown(value, 50) == text
