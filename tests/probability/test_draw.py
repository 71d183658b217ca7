import pickle
from collections import Counter
from fractions import Fraction as F
from itertools import combinations, permutations
from random import Random

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from cardkit import Card, CardkitError, cards
from cardkit.card import JOKER, PACK
from cardkit.probability import Deal, Draw, binomial_law, choose, exact, hypergeometric, steps

FIVE_HUNDRED = [c for c in PACK if c.rank == 1 or c.rank > (3 if c.color == "red" else 4)] + [JOKER]
packs = st.lists(st.sampled_from(cards("AS 2S KS AH 2H 7H AD 9C joker")), max_size=8)


def red(card):
    return card.color == "red"


def ace(card):
    return card.rank == 1


def shares(outcomes):
    seen = Counter(outcomes)
    return {outcome: F(n, seen.total()) for outcome, n in seen.items()}


@pytest.mark.parametrize(("size", "deck"), [(13, PACK), (10, FIVE_HUNDRED), (53, [*PACK, JOKER])])
def test_counts_are_hypergeometric(size, deck):
    law, ks = Draw(size, deck).count(red), range(size + 1)
    expected = stats.hypergeom.pmf(ks, len(deck), sum(map(red, deck)), size)
    assert [float(law[k]) for k in ks] == pytest.approx(expected)


@given(packs, st.data())
def test_against_listing_a_small_pack(deck, data):
    draw = Draw(size := data.draw(st.integers(0, len(deck))), deck)
    hands = list(combinations(deck, size))
    assert draw.count(red) == shares(sum(map(red, h)) for h in hands)
    assert draw.counts(red, ace) == shares((sum(map(red, h)), sum(map(ace, h))) for h in hands)
    for value in (lambda c: c.rank - 5, lambda c: F(c.rank, 3), lambda c: 10**c.rank):
        assert draw.total(value) == shares(sum(map(value, h)) for h in hands)
    suits = (Counter(card.suit for card in h).values() for h in hands)
    assert draw.shape(lambda c: c.suit) == shares(tuple(sorted(s, reverse=True)) for s in suits)
    assert draw.map(sorted) == shares(tuple(sorted(h)) for h in hands)


@settings(max_examples=30)
@given(packs.map(lambda deck: deck[:6]), st.data())
def test_against_listing_every_shuffle(deck, data):
    size, nth = data.draw(st.integers(0, len(deck))), data.draw(st.integers(1, 3))
    a, orders = data.draw(st.integers(0, size)), list(permutations(deck))
    places = ([i + 1 for i, c in enumerate(order[:size]) if red(c)] for order in orders)
    wait = Draw(size, deck).wait(red, nth)
    assert wait == shares(p[nth - 1] if len(p) >= nth else None for p in places)

    def held(test, order):
        return sum(map(test, order[:a])), sum(map(test, order[a:size]))

    deal, draw = Deal([a, size - a], deck), Draw(size, deck)
    assert deal.count(red) == shares(held(red, o) for o in orders)
    assert deal.counts(red, ace) == shares((held(red, o), held(ace, o)) for o in orders)
    for law in (wait, deal.count(red), draw.counts(red, ace), draw.shape(lambda c: c.suit)):
        assert {outcome: exact(law.formula(outcome)) for outcome in law} == law


def test_poker():
    ranks = Draw(5).shape(lambda card: card.rank)
    assert Draw(5).ways() == ranks.ways() == 2_598_960
    published = {(2, 1, 1, 1): 1_098_240, (2, 2, 1): 123_552, (3, 2): 3744, (4, 1): 624}
    assert {shape: ranks.ways(shape) for shape in published} == published
    assert exact(ranks.formula((2, 1, 1, 1))) == F(1_098_240, 2_598_960)


def test_bridge():
    shapes = Draw(13).shape(lambda card: card.suit)
    assert (len(shapes), round(100 * shapes[4, 4, 3, 2], 2)) == (39, F("21.55"))
    points = Draw(13).total(lambda card: {1: 4, 13: 3, 12: 2, 11: 1}.get(card.rank, 0))
    assert (points.mean(), points.ways(37), round(100 * points[10], 2)) == (10, 4, F("9.41"))
    trumps = Deal([13, 13], PACK[9:35]).count("spades")
    assert round(100 * trumps[2, 2], 1) == F("40.7")


def test_euchre():
    draw = Draw(5, [card for card in PACK if card.rank == 1 or card.rank >= 9])
    suits = draw.shape(lambda c: "hearts" if c == Card.parse("JD") else c.suit).map(len)
    assert [suits.ways(n) for n in (1, 2, 3, 4)] == [34, 4980, 24_890, 12_600]
    assert suits.ways() == 42_504


def test_the_second_ace_in_five_hundred():
    both = Draw(10, FIVE_HUNDRED).counts("aces", "AS")
    an_ace, the_ace = both.given(lambda n, s: n > 0), both.given(lambda n, s: s == 1)
    chances = [round(100 * known.marginal(0).at_least(2), 1) for known in (an_ace, the_ace)]
    assert chances == [F("33.9"), F("52.5")]


def test_the_joker_is_27th_on_average():
    assert Draw(53, [*PACK, JOKER]).wait("joker").mean() == 27


@pytest.mark.parametrize(
    ("which", "number"), [(" Hearts", 13), ("red", 26), ("sixes", 4), ("AS, k♠", 2), (JOKER, 0)]
)
def test_ways_to_name_cards(which, number):
    assert Draw(52).count(which) == {number: 1}


def test_deals_are_fair_and_hands_do_not_overlap():
    rng, deal = Random(1), Deal([1, 2], PACK[:4])
    seen = Counter(deal.deal(rng) for _ in range(2400))
    assert len(seen) == 24
    assert all(len({*a, *b}) == 3 for a, b in seen)
    assert stats.chisquare(list(seen.values())).pvalue > 0.001


def test_formulas_keep_their_binomials_and_take_symbols():
    hearts = pickle.loads(pickle.dumps(Draw(13).count("hearts")))
    assert {b.args for b in hearts.formula(4).atoms(sympy.binomial)} == {(13, 4), (39, 9), (52, 13)}
    k, n, pack = sympy.symbols("k n N")
    assert exact(hearts.formula(k).subs(k, 4)) == hearts[4]
    assert exact(hearts.formula(lambda k: k >= 7)) == hearts.at_least(7)
    general = hypergeometric(k, hand=n, wanted=4, pack=pack)
    assert exact(general.subs({k: 4, n: 5, pack: 52})) == F(48, 2_598_960)
    assert exact(hypergeometric(6, hand=5, wanted=13)) == hearts.formula(14) == 0
    assert exact(binomial_law(1, tries=3, p="1/2") + F(1, 8)) == F(1, 2)
    assert exact(choose(52, 5)) == 2_598_960


def test_steps():
    worked = steps(Draw(5).count("aces").formula(4))
    assert str(worked).splitlines()[1:] == [
        *("= (1*48)/2598960", "= 1/54145", "≈ 1.847e-5", "= 1 in 54,145")
    ]
    assert r"\dbinom{52}{5}" in worked._repr_latex_()
    assert worked.value == F(1, 54145)
    assert str(steps(F(1, 4))) == "1/4\n= 0.25\n= 1 in 4"
    assert "(1/4)**3" in str(steps(binomial_law("k", tries=10, p=0.25), k=3))
    assert str(steps(binomial_law(0, tries=2000, p=0.5))).endswith("≈ 8.710e-603")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Draw(-1), "at least 0"),
        (lambda: Draw(53), "only 52 cards"),
        (lambda: Draw(2.5), "whole number"),
        (lambda: Draw(float("inf")), "whole number"),
        (lambda: Draw(sympy.Symbol("n")), "hypergeometric"),
        (lambda: Draw(1, PACK * 11), "at most 520"),
        (lambda: Deal([30, 30]), "only 52 cards"),
        (lambda: Deal(10), "sizes"),
        (lambda: Draw(5).count("harts"), "Did you mean 'hearts'"),
        (lambda: Draw(5).count("aces").probability("aces"), "not the kind of outcome"),
        (lambda: Draw(5).shape(lambda c: c.rank).formula([3, 2]), "not the kind of outcome"),
        (lambda: Draw(5).total(3), "function of a card"),
        (lambda: Draw(5).total(lambda card: card.suit), "not a number"),
        (lambda: Draw(13).map(len), "635,013,559,600 hands.*simulate"),
        (lambda: Draw(26).total(lambda card: 2**card.index), "simulate"),
        (lambda: Draw(5).wait("aces").mean(), "None is not a number"),
        (lambda: hypergeometric(1, hand=60, wanted=4), "from 0 to 52"),
        (lambda: exact(choose("n", 2)), "still has n"),
        (lambda: steps(choose("n", 2), m=3), "no symbol 'm'"),
        (lambda: steps(hypergeometric(1, hand="n", wanted=4), n=60), "divides by 0"),
        (lambda: steps("__import__('os')"), "not a number"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(CardkitError, match=words):
        call()
