import random
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction
from itertools import count
from multiprocessing import get_context

import pytest

import cardkit
from cardkit import CardkitError
from cardkit.probability import Distribution, Draw, compare, simulate

DIE = Distribution(range(1, 7))
CELL = """
from cardkit.probability import Draw
SIZE = 5
def aces(hand):
    return sum(card.rank == 1 for card in hand)
def trial(rng):
    hand = Draw(SIZE).deal(rng)
    return aces(hand), hand[0], rng.random()
"""


def from_a_notebook():
    namespace = {"__name__": "__main__"}
    exec(CELL, namespace)
    return namespace["trial"]


def test_simulated_and_exact_agree():
    draw = Draw(13)
    hearts = simulate(lambda rng: sum(c.suit == "hearts" for c in draw.deal(rng)), 4000, seed=1)
    law = draw.count("hearts")
    assert law[4] in hearts.probability(4, level=0.999)
    assert Fraction(13, 4) in hearts.mean(level=0.999)
    assert law.given(range(5, 14))[5] in hearts.given(range(5, 14)).probability(5, level=0.999)
    assert hearts.distribution[3] == Fraction(list(hearts).count(3), 4000)


def test_the_seed_alone_decides_and_a_longer_run_continues_a_shorter():
    drawn = simulate(lambda rng: rng.random(), 3000)
    assert len(set(drawn)) == 3000
    assert simulate(lambda rng: rng.random(), 777, drawn.seed) == drawn[:777]
    assert set(simulate(lambda rng: rng.random(), 9, "other")).isdisjoint(drawn)


def test_whole_games():
    def game(rng):
        state = cardkit.new_game("eleusis", players=3, seed=rng.randrange(10**9), max_turns=10)
        while not state.is_over:
            state = state.play(rng.choice(state.moves()))
        return state.scores

    sheets = simulate(game, 5, seed=1)
    assert sheets.map(sum).distribution == {0: 1}
    assert len(set(sheets)) > 1  # or scores that stayed at 0 would pass


def same_on(executor):
    trial = from_a_notebook()
    for trials in (1, 700):
        assert simulate(trial, trials, 7, executor) == simulate(trial, trials, 7)
    with pytest.raises(ZeroDivisionError):
        simulate(lambda rng: 1 / 0, 3, executor=executor)


def test_threads():
    with ThreadPoolExecutor(3) as executor:
        same_on(executor)


def test_processes():
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        same_on(executor)
        lock = threading.Lock()
        with pytest.raises(CardkitError, match="cannot be sent"):
            simulate(lambda rng: lock.locked(), 5, executor=executor)


def test_loky():
    with pytest.importorskip("loky").ProcessPoolExecutor(2) as executor:
        same_on(executor)


def test_dask():
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    # Even with no dashboard the scheduler serves its health, so give that a loopback port too.
    options["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=1, threads_per_worker=2, **options) as cluster,
        distributed.Client(cluster) as client,
    ):
        same_on(client.get_executor())
        assert simulate(DIE.sample, 20, 1, client) == simulate(DIE.sample, 20, 1)


def stopping_at(stop):
    calls = count()

    def trial(rng):
        if next(calls) == stop:
            raise KeyboardInterrupt
        return rng.random()

    return trial


def test_an_interrupted_run_keeps_what_it_has():
    whole, part = simulate(stopping_at(-1), 1000, 1), simulate(stopping_at(555), 1000, 1)
    assert (part, part.interrupted, whole.interrupted) == (whole[:555], True, False)
    assert "stopped after 555 trials" in part._repr_html_()
    with ThreadPoolExecutor(1) as executor:
        part = simulate(stopping_at(555), 1000, 1, executor)
    assert part == whole[: len(part)]
    assert 500 < len(part) <= 555
    with pytest.raises(KeyboardInterrupt):
        simulate(stopping_at(0), 10)


def test_the_bar_shows_only_when_wanted(capsys, monkeypatch):
    monkeypatch.setattr("cardkit.probability.progress.PATIENCE", 0)  # as if the run were long
    simulate(DIE.sample, 50)
    simulate(DIE.sample, 50, progress=False)
    assert capsys.readouterr() == ("", "")
    simulate(DIE.sample, 50, progress=True)
    assert "/50" in capsys.readouterr().err


def test_a_trial_that_ignores_its_generator_is_told():
    with pytest.warns(UserWarning, match="rng.random"):
        simulate(lambda rng: random.random(), 5, seed=1)


def test_pairs_meet_the_same_deals_however_much_chance_each_uses():
    def greedy(rng):
        return DIE.sample(rng) + 1 + 0 * rng.random()

    both = compare(greedy, DIE.sample, 300, seed=1)
    assert set(both.differences) == {1}
    assert both.difference().margin == 0 < both.unpaired().margin
    assert "same deals" in both._repr_html_()


@pytest.mark.parametrize(
    ("trial", "words"),
    [
        (lambda r: "<i>", "&lt;i&gt;"),
        (lambda r: r.random(), "lowest"),
        (lambda r: [r.random()], "map"),
    ],
)
def test_every_kind_of_outcome_shows(trial, words):
    assert words in simulate(trial, 100, seed=1)._repr_html_()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: simulate(DIE.sample, 0), "trials must be a whole number from 1"),
        (lambda: simulate(DIE.sample, 2.5), "whole number"),
        (lambda: simulate(lambda: 1, 5), "def trial"),
        (lambda: simulate(3, 5), "no parentheses"),
        (lambda: simulate(DIE.sample, 5, executor=4), "not an executor"),
        (lambda: simulate(DIE.sample, 50, 1).probability(), "which event"),
        (lambda: simulate(DIE.sample, 50).given(7), "never happened in 50"),
        (lambda: compare(DIE.sample, lambda rng: None, 5), "None is not a number"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(CardkitError, match=words):
        call()
