from random import Random

import numpy as np
import pytest
from scipy import stats

from cardkit import CardkitError
from cardkit.probability import Comparison, Simulation, mean_interval, proportion_interval


def paired(first, second):
    return Comparison(Simulation(list(first), 0), Simulation(list(second), 0))


@pytest.mark.parametrize("level", [0.5, 0.95, 0.999])
@pytest.mark.parametrize(
    ("k", "n"), [(0, 1), (0, 50), (50, 50), (7, 20), (1, 10**6), (4 * 10**6, 10**7)]
)
def test_proportions_agree_with_scipy(k, n, level):
    found, tail = proportion_interval(k, n, level), (1 - level) / 2
    low = stats.beta.ppf(tail, k, n - k + 1) if k else 0
    high = stats.beta.isf(tail, k + 1, n - k) if k < n else 1
    assert (found.low, found.high) == pytest.approx((low, high), rel=1e-6)


@pytest.mark.parametrize("n", [5, 30, 200])
def test_proportions_cover_at_every_chance(n):
    found = [proportion_interval(k, n) for k in range(n + 1)]
    for p in np.linspace(0.0005, 0.9995, 300):
        covers = [e.low <= p <= e.high for e in found]
        assert stats.binom.pmf(range(n + 1), n, p)[covers].sum() >= 0.95


@pytest.mark.parametrize("n", [2, 10, 20_000])
def test_means_and_pairs_agree_with_scipy(n):
    rng = Random(n)
    a = [rng.gauss(3, 2) for _ in range(n)]
    b = [x + rng.gauss(0.01, 1) for x in a]
    found, both = mean_interval(iter(a), 0.9), paired(a, b)
    assert (found.low, found.high) == pytest.approx(
        stats.ttest_1samp(a, 0).confidence_interval(0.9)
    )
    test, difference = stats.ttest_rel(a, b), both.difference()
    assert (difference.low, difference.high) == pytest.approx(test.confidence_interval())
    assert both.p_value() == pytest.approx(test.pvalue)
    assert both.correlation() == pytest.approx(np.corrcoef(a, b)[0, 1])
    assert both.unpaired().margin == pytest.approx(
        stats.t.ppf(0.975, n - 1) * np.hypot(stats.sem(a), stats.sem(b))
    )


def test_means_cover_at_their_rate():
    rng = Random(1)
    hits = sum(3.5 in mean_interval(rng.randint(1, 6) for _ in range(30)) for _ in range(500))
    assert stats.binomtest(hits, 500, 0.95).pvalue > 0.01


@pytest.mark.parametrize(("up", "down"), [(0.01, 0), (0.05, 0.01), (0.2, 0.15)])
def test_paired_proportions_cover_when_few_pairs_differ(up, down):
    covered = 0
    for a, b in np.ndindex(20, 16):
        if (p := stats.multinomial.pmf([a, b, 40 - a - b], 40, [up, down, 1 - up - down])) > 1e-5:
            both = paired([1] * a + [0] * (40 - a), [0] * (40 - b) + [1] * b)
            covered += p * (up - down in both.difference())
    assert covered >= 0.94


def test_paired_proportions_get_the_sign_test():
    both = paired([True] * 12 + [False] * 88, [False] * 97 + [True] * 3)
    assert both.p_value() == pytest.approx(stats.binomtest(12, 15).pvalue)
    assert paired([2, 3], [2, 3]).p_value() == 1


def test_little_evidence_gives_a_wide_interval():
    assert mean_interval([7]).high == float("inf")
    assert mean_interval([False] * 100).high == pytest.approx(1 - 0.025 ** (1 / 100))
    assert -1 / 100 in mean_interval([0] * 99 + [-1])
    assert -5 / 100 in mean_interval([0] * 99 + [-1])


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: proportion_interval(0, 0), "at least 1"),
        (lambda: proportion_interval(5, 4), "from 0 to 4"),
        (lambda: proportion_interval(1, 4, 95), "such as 0.95"),
        (lambda: mean_interval([]), "at least 1"),
        (lambda: mean_interval([1, None]), "None is not a number"),
        (lambda: mean_interval([1, float("nan")]), "nan is not a number"),
        (lambda: paired([1], [1, 2]), "in pairs"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(CardkitError, match=words):
        call()
