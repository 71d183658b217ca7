"""Exact counts against icepool, deadwood against OpenSpiel, and the memory of a long simulation.

Run with `python -m tests.benchmarks.probability_speed`. Times are CPU seconds. Each first call is
timed in a new process, after imports, and both libraries must give the same answer.
"""

import json
import subprocess
import sys
import tracemalloc
from collections import Counter
from fractions import Fraction
from statistics import median
from time import process_time

from cardkit.card import PACK
from cardkit.probability import Draw, deadwood_distribution, deadwoods, deal_many, simulate

OURS = {
    "hearts in 13": lambda: Draw(13).count(lambda card: card.suit == "hearts"),
    "suit shape of 13": lambda: Draw(13).shape(lambda card: card.suit),
    "point total of 10": lambda: Draw(10).total(lambda card: min(card.rank, 10)),
    "rank shape of 5": lambda: Draw(5).shape(lambda card: card.rank),
}
# icepool is handed its classes of like cards ready made, which is its quickest way.
POINTS = Counter(min(card.rank, 10) for card in PACK)
THEIRS = {
    "hearts in 13": lambda deck: deck({1: 13, 0: 39}).deal(13).sum(),
    "suit shape of 13": lambda deck: deck(range(4), times=13).deal(13).all_counts(),
    "point total of 10": lambda deck: deck(POINTS).deal(10).sum(),
    "rank shape of 5": lambda deck: deck(range(13), times=4).deal(5).all_counts(),
}


def timed(function, *arguments):
    start = process_time()
    result = function(*arguments)
    return process_time() - start, result


def first_call(who, name):
    import icepool

    if who == "cardkit":
        seconds, chances = timed(OURS[name])
    else:
        seconds, die = timed(THEIRS[name], icepool.Deck)
        chances = {outcome: Fraction(n, die.denominator()) for outcome, n in die.items()}
    print(json.dumps([seconds, {str(outcome): str(p) for outcome, p in chances.items()}]))


def in_new_process(who, name):
    command = [sys.executable, "-m", __spec__.name, who, name]
    runs = [json.loads(subprocess.check_output(command)) for _ in range(5)]
    return median(seconds for seconds, _ in runs), runs[0][1]


def report(name, ours, theirs, target):
    verdict = "met" if theirs / ours >= target else "MISSED"
    print(
        f"{name:28} {1000 * ours:9.3f} ms, peer {1000 * theirs:10.3f} ms: "
        f"{theirs / ours:6.1f} times (target {target}, {verdict})"
    )


def main():
    import pyspiel

    for name in OURS:
        (ours, answer), (theirs, other) = (in_new_process(w, name) for w in ("cardkit", "icepool"))
        assert answer == other, name
        report(name, ours, theirs, 3)

    hands = deal_many(10, 1_000_000, seed=1)
    sample, utils = hands[:100_000].tolist(), pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)
    ours, found = timed(deadwoods, hands)
    theirs, expected = timed(lambda: list(map(utils.min_deadwood, sample)))
    assert found[: len(sample)].tolist() == expected
    each = theirs / len(sample)
    print(f"OpenSpiel's times are scaled up from {len(sample):,} hands.")
    report("deadwood of 1 million hands", ours, each * len(hands), 10)
    report("exact, against 5 million", timed(deadwood_distribution, 10)[0], each * 5_000_000, 1)

    trials = {
        "floats": lambda rng: rng.random(),
        "whole numbers": lambda rng: int(rng.random() * 100),
        "fractions": lambda rng: Fraction(int(rng.random() * 100), 7),
    }
    for name, trial in trials.items():
        tracemalloc.start()
        simulate(trial, 1_000_000, seed=1, progress=False).mean()
        print(
            f"a million {name}, and their mean: {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB"
        )
        tracemalloc.stop()


if __name__ == "__main__":
    first_call(*sys.argv[1:]) if sys.argv[1:] else main()
