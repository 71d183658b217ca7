"""Each kind of check on generated pairs of answers, against a judge that shares no code with it."""

import math
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import product

import pytest
import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sympy.abc import k, n, p, x

from cardkit.card import PACK
from cardkit.teaching.checks import checker, equal_answers
from cardkit.teaching.checks.question_kinds import Kinds


def result(kind, answer, *expected, **options):
    getattr(kinds := Kinds(), kind)("x", *expected, **options)
    return kinds.asked[0].mark(answer)


def passes(*arguments, **options):
    return result(*arguments, **options).passed


RATIOS = st.builds(Fraction, st.integers(-12, 12), st.integers(1, 13))
EXACT_FORMS = [
    lambda f: f,
    lambda f: f"{f.numerator} / {f.denominator}",
    lambda f: sympy.Rational(f.numerator, f.denominator),
    lambda f: f.numerator / f.denominator,
    lambda f: Fraction(f.numerator / f.denominator),
]


@given(RATIOS, RATIOS, st.booleans(), st.sampled_from(EXACT_FORMS))
def test_numbers(wanted, other, same, form):
    answer = wanted if same else other
    assume(answer == wanted or abs(answer - wanted) > abs(wanted) / 100)
    assert passes("number", form(answer), wanted) == (answer == wanted)


@given(st.integers(1, 999), st.sampled_from([7, 13, 221, 1327]), st.integers(-2, 2), st.booleans())
def test_decimals_alone_and_in_lists(top, bottom, off, listed):
    assume(top % bottom)
    rounded = Decimal(f"{top / bottom:.2e}")
    assume(rounded.as_tuple().digits != (1, 0, 0))
    typed, wanted = (
        float(rounded + off * Decimal(10) ** (rounded.adjusted() - 2)),
        Fraction(top, bottom),
    )
    found = result("value", [typed, 1], [wanted, 1]) if listed else result("number", typed, wanted)
    assert found.passed == (off == 0)


@given(st.integers(-60, 60))
def test_estimates(thousandths):
    error = math.sqrt(0.2 * 0.8 / 1600)
    answer = 0.2 + thousandths / 1000
    assert passes("estimate", answer, 0.2, trials=1600) == (abs(thousandths) <= round(4000 * error))


CHOICES = ["1", "-1", "2", "12", "0.5", "5"]


@given(*[st.sets(st.sampled_from(CHOICES), min_size=1, max_size=2)] * 2, st.sampled_from(",; "))
def test_choices(wanted, answer, between):
    typed = between.join(sorted(answer))
    assert passes("choice", typed, sorted(wanted), CHOICES) == (answer == wanted)


@given(*[st.lists(st.sampled_from(PACK[11:14]), min_size=1, max_size=3)] * 2, st.booleans())
def test_cards(wanted, answer, ordered):
    same = wanted == answer if ordered else Counter(wanted) == Counter(answer)
    assert passes("cards", [card.name for card in answer], wanted, ordered=ordered) == same


TABLES = st.dictionaries(st.sampled_from(["heads", "tails"]), st.sampled_from([0, 2, "no", False]))


@given(TABLES, TABLES)
def test_dictionaries(wanted, answer):
    def entries(table):
        return {(key, str(value)) for key, value in table.items() if str(value) != "0"}

    assume(
        all(
            {str(answer[key]), str(wanted[key])} != {"0", "False"} for key in answer.keys() & wanted
        )
    )
    shouted = {key.upper(): value for key, value in answer.items()}
    assert passes("value", shouted, wanted) == (entries(answer) == entries(wanted))


ITEMS = st.lists(st.sampled_from([Fraction(1, 3), 2, "a", (1, 2), PACK[0]]), max_size=4)
SPELLED = {Fraction(1, 3): 0.333, 2: "2", "a": "A", (1, 2): [1.0, 2], PACK[0]: "ace of spades"}


@given(ITEMS, ITEMS, st.booleans(), st.randoms())
def test_items_in_any_order(wanted, other, same, rng):
    answer = rng.sample(wanted, len(wanted)) if same else other
    typed = [rng.choice([item, SPELLED[item]]) for item in answer]
    assert passes("value", typed, wanted, ordered=False) == (Counter(answer) == Counter(wanted))


# As it is typed, and as Python works it out.
COUNTS = {
    "C(n,2)": lambda n: math.comb(n, 2),
    "comb(n, 2)": lambda n: math.comb(n, 2),
    "(n²−n)/2": lambda n: (n * n - n) / 2,
    "C(3n,3)": lambda n: math.comb(3 * n, 3),
    "n(3n-1)(3n-2)/2": lambda n: n * (3 * n - 1) * (3 * n - 2) / 2,
    "2ⁿ": lambda n: 2**n,
    "n": lambda n: n,
    "min(n, 20)": lambda n: min(n, 20),
}
CHANCES = {
    "p": lambda p: p,
    "max(p, 1-p)": lambda p: max(p, 1 - p),
    "1/2 + abs(p - 1/2)": lambda p: 0.5 + abs(p - 0.5),
    "1 - (1-p)²": lambda p: 1 - (1 - p) ** 2,
    "2p - p·p": lambda p: 2 * p - p * p,
    "min(p, 1)": lambda p: min(p, 1),
}


@pytest.mark.parametrize(
    ("formulas", "values"), [(COUNTS, range(1, 40)), (CHANCES, [n / 16 for n in range(1, 99)])]
)
def test_formulas(formulas, values):
    for (answer, got), (expected, wanted) in product(formulas.items(), repeat=2):
        same = all(math.isclose(got(value), wanted(value)) for value in values)
        assert passes("expression", answer, expected) == same


@given(*[st.lists(st.integers(0, 1), min_size=3, max_size=3)] * 2)
def test_functions(wanted, answer):
    found = passes("function", lambda i: answer[i], lambda i: wanted[i], range(3))
    assert found == (answer == wanted)


@settings(max_examples=25)
@given(*[st.tuples(st.sampled_from([">", ">=", "!="]), st.integers(6, 7))] * 2)
def test_rules(wanted, answer):
    texts = [f"card.rank {sign} {rank}" for sign, rank in (answer, wanted)]
    allowed = [[card for card in PACK if eval(text, {"card": card})] for text in texts]
    assert passes("rule", *texts) == (allowed[0] == allowed[1])


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("k²", k**2),
        ("np(1-p)", n * p * (1 - p)),
        ("n choose k", sympy.binomial(n, k)),
        ("n!/(k!(n-k)!)", sympy.binomial(n, k)),
        ("√n", sympy.sqrt(n)),
        ("½x", x / 2),
    ],
)
def test_formulas_as_people_write_them(answer, expected):
    assert passes("expression", answer, expected)


def test_a_corner_is_seen_from_both_sides():
    assert not passes("expression", x, abs(x)) and not passes("expression", p, sympy.Max(p, 1 - p))


def test_a_near_miss_is_told_so():
    assert "close" in result("number", 0.557, 0.558).message
    assert "close" not in result("number", 0.5, 0.558).message + result("number", 557, 558).message


def test_a_number_too_long_to_print():
    long = Fraction(51, 52) ** 3000
    assert passes("number", long, long) and passes("number", float(long), long)
    assert result("number", long, 0.5).answer.startswith("about 5.0")
    assert result("value", [10**5000], [1]).answer == "[about 1.00000000000e+5000]"
    Kinds().number("x", 1 / long**20)


@pytest.mark.parametrize(
    ("kind", "answer", "expected", "limit"),
    [
        ("expression", "9^9^9", n, "100,000 digits"),
        ("expression", "(10^10)!", n, "100,000 digits"),
        ("expression", "C(10^12, 10^11)", n, "100,000 digits"),
        ("cards", PACK * 500, "AS", "520 cards"),
        ("value", range(10**9), [1], "a million items"),
    ],
    ids=["power", "factorial", "binomial", "cards", "range"],
)
def test_a_vast_answer_is_refused_with_its_limit(kind, answer, expected, limit):
    assert limit in result(kind, answer, expected).message


def test_a_formula_that_grows_vast_is_not_worked_out():
    assert not passes("expression", "n + (n-1) * 9^n^n^n^n", n)


def test_items_in_any_order_are_compared_once_each(monkeypatch):
    calls, equal = [], equal_answers.equal
    monkeypatch.setattr(equal_answers, "equal", lambda *a, **k: calls.append(1) or equal(*a, **k))
    assert passes("value", range(2000, 0, -1), range(1, 2001), ordered=False)
    assert len(calls) == 2000


@pytest.mark.parametrize(
    ("kind", "answer", "expected"),
    [
        ("choice", "c) a bad bet", "c"),
        ("choice", "c) a bad", "c"),
        ("number", "about six", 6),
        ("value", "1, 2", [1, 2]),
        ("value", "yes", True),
        ("expression", "n over 2", n / 2),
        ("rule", "the colors take turns", "card.red"),
    ],
)
def test_what_cannot_be_read_is_not_called_plainly_wrong(kind, answer, expected):
    assert result(kind, answer, expected).unreadable


def test_each_check_with_points_begins_a_part():
    code = """
check.custom("x", lambda x: x > 0)
check.custom("x", lambda x: x < 9)
check.custom("x", lambda x: x % 2 == 0, points=0.5)"""
    earned = [checker.mark("x", checker.questions_in(code), x).earned for x in (2, 3, 10, 11)]
    assert earned == [1.5, 1, 0.5, 0]
