import csv
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations
from math import comb
from pathlib import Path
from random import Random

import numpy as np
import pytest
from scipy import stats

from cardkit import CardkitError
from cardkit.card import PACK
from cardkit.probability import Draw, deadwood_distribution, deadwoods, deal_many


@pytest.mark.parametrize(
    ("size", "none", "low", "mean"),
    [
        (6, 4010, 103_886, "37.5925"),
        (7, 4100, 325_620, "42.9687"),
        (10, 136_694, 10_212_276, "56.5694"),
    ],
)
def test_the_known_figures(size, none, low, mean):
    law = deadwood_distribution(size)
    assert (law.ways(), law.ways(0), law.ways(range(11))) == (comb(52, size), none, low)
    assert round(law.mean(), 4) == Fraction(mean)


@pytest.mark.parametrize("size", [0, 1, 4])
def test_the_distribution_against_every_hand(size):
    hands = np.array(list(combinations(range(52), size)), int)
    law = deadwood_distribution(size)
    assert Counter(deadwoods(hands).tolist()) == {d: law.ways(d) for d in law}


def test_hands_on_which_openspiel_and_rlcard_agree():
    by_size = defaultdict(dict)
    with (Path(__file__).parents[1] / "data/deadwood.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            by_size[len(row["hand"].split())][row["hand"]] = int(row["deadwood"])
    assert by_size
    for known in by_size.values():
        assert deadwoods(known).tolist() == list(known.values())


def by_search(hand):
    """The lowest card is deadwood, or in a set, or starts a run."""
    if not hand:
        return 0
    low, *rest = sorted(hand, key=lambda card: card.rank)
    melds = [m for n in (2, 3) for m in combinations([c for c in rest if c.rank == low.rank], n)]
    suit = [card for card in rest if card.suit == low.suit]
    melds += [suit[:n] for n in range(2, len(suit) + 1) if suit[n - 1].rank == low.rank + n]
    melded = (by_search(set(rest) - set(meld)) for meld in melds)
    return min([min(low.rank, 10) + by_search(rest), *melded])


def test_crowded_hands_where_sets_and_runs_compete():
    rng, draw = Random(1), Draw(12, [card for card in PACK if 7 <= card.rank <= 11])
    hands = [draw.deal(rng) for _ in range(200)]
    assert deadwoods(hands).tolist() == list(map(by_search, hands))


def test_bulk_deals_are_fair_and_repeatable():
    hands, law = deal_many(7, 40_000, seed="x"), deadwood_distribution(7)
    assert (hands[:50] == deal_many(7, 50, seed="x")).all()
    assert stats.chisquare(np.bincount(hands.ravel())).pvalue > 0.001
    assert abs(deadwoods(hands).mean() - law.mean()) < 4 * law.sd() / 200


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: deadwood_distribution(52), "from 0 to 11"),
        (lambda: deadwoods(["AS 2S", "AS"]), "one size"),
        (lambda: deadwoods("AS 2S"), "list of hands"),
        (lambda: deadwoods(["AS 2S", "AS AS"]), "Hand 1 .* twice"),
        (lambda: deadwoods(["joker"]), "52 cards"),
        (lambda: deal_many(10, 0), "from 1 to"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(CardkitError, match=words):
        call()
