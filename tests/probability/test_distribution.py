import pickle
import subprocess
import sys
from fractions import Fraction as F
from random import Random

import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from cardkit import CardkitError
from cardkit.card import PACK
from cardkit.probability import Distribution, exact, percent

DIE = Distribution(range(1, 7))


def test_counting_and_simulating_need_only_the_standard_library():
    code = (
        "import sys; from cardkit.probability import *; Draw(5).count('aces')._repr_html_();"
        "deadwood_distribution(3); simulate(lambda rng: rng.random(), 9).mean();"
        "assert not {'numpy', 'sympy', 'matplotlib', 'tqdm', 'IPython'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_die():
    assert (DIE.mean(), DIE.variance(), DIE.quantile(0.5)) == (F(7, 2), F(35, 12), 3)
    assert DIE.sd() == pytest.approx(1.707825)
    assert DIE.mean(lambda n: n * n) == F(91, 6)
    assert (DIE.at_most(2), DIE.at_least(2), DIE.cumulative()[4]) == (F(1, 3), F(5, 6), F(2, 3))
    assert (DIE[7], 7 in DIE, DIE.get(7), DIE.get(6)) == (0, False, None, F(1, 6))
    assert DIE.sum_of(3).ways(10) == 27
    assert DIE.plus(DIE).mode() == 7
    assert DIE.mean_of(4).variance() == F(35, 48)


@pytest.mark.parametrize("event", [lambda n: n > 4, {5, 6}, [5, 6.0, 9], range(5, 7)])
def test_ways_to_name_an_event(event):
    assert DIE.probability(event) == F(1, 3)
    assert DIE.given(event) == {5: F(1, 2), 6: F(1, 2)}


def test_an_event_among_cards_may_be_typed():
    assert Distribution(PACK).probability("AS, kh") == F(2, 52)


def test_sums_of_coins_are_binomial():
    law = Distribution.coin(0.3).sum_of(40)
    assert list(map(float, law.values())) == pytest.approx(stats.binom.pmf(range(41), 40, 0.3))
    assert law.entropy() == pytest.approx(stats.binom.entropy(40, 0.3) / np.log(2))


def test_joint_outcomes():
    dice = DIE.joint(DIE)
    assert dice.marginal(1) == DIE
    assert dice.independent()
    assert dice.independent(lambda a, b: a == 1, lambda a, b: a + b == 7)
    assert not dice.independent(lambda a, b: a == 1, lambda a, b: a + b == 8)
    assert not Distribution([(0, 0), (1, 1)]).independent()
    in_pairs_only = Distribution([(0, 0, 0), (0, 1, 1), (1, 0, 1), (1, 1, 0)])
    assert not in_pairs_only.independent()


def test_bayes_agrees_with_conditioning_the_tree():
    prior = Distribution({"ill": "1%", "well": "99%"})
    tree = prior.then({"ill": {"+": 0.9, "-": 0.1}, "well": {"+": 0.1, "-": 0.9}})
    posterior = prior.update({"ill": 0.9, "well": 0.1})
    assert posterior["ill"] == F(9, 9 + 99)
    assert tree.given(lambda health, test: test == "+").marginal(0) == posterior


def test_kinds_of_number_mix():
    mixed = Distribution({sympy.Rational(1, 2): sympy.Rational(1, 4), np.int64(2): 0.75})
    assert mixed == {F(1, 2): F(1, 4), 2: F(3, 4)}
    assert mixed[0.5] == mixed[sympy.Rational(1, 2)] == sympy.Rational(1, 4)
    assert DIE.mean(lambda n: sympy.Rational(n, 7)) == F(1, 2)
    assert DIE.mean_of(10)[1.1] == F(10, 6**10)
    assert Distribution([0.1, 0.2]).at_most(0.1) == F(1, 2)


def test_it_is_a_value():
    assert pickle.loads(pickle.dumps(DIE)) == DIE
    assert len({DIE, Distribution(dict.fromkeys(range(6, 0, -1), 5))}) == 1
    with pytest.raises(TypeError):
        DIE[1] = 1
    with pytest.raises(AttributeError):
        DIE._total = 1


def test_samples_follow_the_weights():
    rng, loaded = Random(1), Distribution({"a": 1, "never": 0, "b": 3})
    drawn = [loaded.sample(rng) for _ in range(2000)]
    assert set(drawn) == {"a", "b"}
    assert stats.binomtest(drawn.count("a"), 2000, 0.25).pvalue > 0.001


def test_the_table_keeps_text_as_text_and_stays_short():
    assert "&lt;b&gt;" in Distribution(["<b>"])._repr_html_()
    assert (
        "The 40 rarest outcomes, not shown, add up to 40%" in Distribution(range(100))._repr_html_()
    )
    assert "50%" in Distribution({0: 10**5000, 1: 10**5000 + 1})._repr_html_()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Distribution({1: -1, 2: 3}), "negative"),
        (lambda: Distribution({1: 0, 2: 0}), "above 0"),
        (lambda: Distribution([]), "above 0"),
        (lambda: Distribution(6), "list of outcomes"),
        (lambda: Distribution({1: float("nan")}), "not an exact number"),
        (lambda: Distribution([{}]), "cannot be an outcome"),
        (lambda: Distribution.coin(30), "not a probability"),
        (lambda: DIE.given(7), "impossible"),
        (lambda: DIE.update(lambda n: 0), "impossible"),
        (lambda: DIE.update({1: 1}), "No likelihood is given for 2"),
        (lambda: DIE.marginal(0), "no parts"),
        (lambda: DIE.map(lambda a, b: a), "2 arguments"),
        (lambda: DIE.map(str).mean(), "not a number"),
        (lambda: DIE.sum_of(-1), "from 0 to 1,000"),
        (lambda: Distribution(range(5000)).sum_of(5), "simulate"),
        (lambda: DIE.joint(*[DIE] * 9), "simulate"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(CardkitError, match=words):
        call()


@pytest.mark.parametrize(
    "typed",
    ["1/4", " 1 / 4 ", ".25", "0,25", "25%", "25 percent", "1 in 4", "¼", "２５％", "2.5e-1"],
)
def test_a_quarter_as_people_type_it(typed):
    assert exact(typed) == F(1, 4)


def test_commas_and_signs():
    assert [exact(t) for t in ("1,000", "0,125", "−3", "1 in 115,733")] == [
        *(1000, F(1, 8), -3, F(1, 115733))
    ]


@pytest.mark.parametrize("typed", ["1 1/0", "2²", "1/0", "1e999", "9" * 200, ""])
def test_doubtful_numbers_are_refused(typed):
    with pytest.raises(CardkitError, match="not a number"):
        exact(typed)


@given(st.text() | st.text("0123456789.,/% -e½in"))
def test_any_text_is_a_number_or_a_clear_error(text):
    try:
        exact(text)
    except CardkitError as error:
        outcome = str(error)
    else:
        outcome = "read" if any(sign.isnumeric() for sign in text) else "read from no digits"
    assert outcome == "read" or "is not a number. Write one like" in outcome


def test_percent_never_rounds_to_certain_or_impossible():
    tiny = F(1, 10**400)
    assert [percent(p) for p in (tiny, 1 - tiny, 0.9996)] == ["almost 0%", "almost 100%", "99.96%"]
