from collections.abc import Sequence
from fractions import Fraction as F
from itertools import count, cycle, repeat

import pytest

from cardkit import CardkitError
from cardkit import probability as p
from cardkit.card import PACK

DIE = p.Distribution(range(1, 7))
ROLLS = p.simulate(DIE.sample, 20, seed=1)

TAKE_VALUES = {
    "Distribution": p.Distribution,
    "joint": DIE.joint,
    "plus": DIE.plus,
    "Deal": p.Deal,
    "mean_interval": p.mean_interval,
    "deadwoods": p.deadwoods,
    "plot_distribution": p.plot_distribution,
    "plot_simulation": lambda values: p.plot_simulation(values, DIE),
    "plot_update": lambda values: p.plot_update(DIE, values),
    "plot_running": p.plot_running,
    "plot_formula": lambda values: p.plot_formula(abs, values),
    "plot_tree": p.plot_tree,
}
TAKE_AN_EVENT = {
    "probability": DIE.probability,
    "ways": DIE.ways,
    "given": DIE.given,
    "independent": lambda event: DIE.independent(1, event),
    "formula": p.Draw(5).count("aces").formula,
    "simulated probability": ROLLS.probability,
    "simulated given": ROLLS.given,
    "highlight": lambda event: p.plot_distribution(DIE, event),
    "running event": lambda event: p.plot_running(ROLLS, event=event),
}


class Vast(Sequence):
    def __len__(self):
        return 10**12

    def __getitem__(self, place):
        pytest.fail("Its length was enough to refuse it.")


@pytest.mark.parametrize("size", [3_000_001, 10**9, 10**30])
@pytest.mark.parametrize("name", TAKE_VALUES | TAKE_AN_EVENT)
def test_a_huge_range_is_refused(name, size):
    with pytest.raises(CardkitError, match="limit of 3,000,000 values"):
        (TAKE_VALUES | TAKE_AN_EVENT)[name](range(size))


@pytest.mark.parametrize("name", TAKE_VALUES)
def test_endless_values_and_vast_collections_are_refused(name):
    with pytest.raises(CardkitError, match="limit of 3,000,000 values"):
        TAKE_VALUES[name](repeat(1))
    with pytest.raises(CardkitError, match="limit of 100,000,000 values"):
        TAKE_VALUES[name](Vast())


@pytest.mark.parametrize("name", TAKE_AN_EVENT)
def test_an_endless_event_is_refused(name):
    with pytest.raises(CardkitError, match="not the kind of outcome"):
        TAKE_AN_EVENT[name](count())


@pytest.mark.parametrize(
    "call",
    [
        lambda endless: p.Draw(5, endless),
        lambda endless: p.Deal([5], endless),
        lambda endless: p.Draw(5).count(endless),
        lambda endless: p.deadwoods([endless]),
    ],
)
def test_endless_cards_are_refused(call):
    for endless in (cycle(PACK), repeat("")):
        with pytest.raises(CardkitError, match="limit of 100,000 cards"):
            call(endless)
    with pytest.raises(CardkitError, match="0 is not a card"):
        call(range(10**12))


def test_the_limit_itself_is_allowed():
    with pytest.raises(CardkitError, match="1 to 60 hands"):
        p.Deal(range(3_000_000))


@pytest.mark.parametrize("kind", [lambda event: event, list, set])
def test_an_outcome_is_not_compared_with_every_member_of_an_event(kind):
    comparisons = count()

    class Counted(int):
        __hash__ = int.__hash__

        def __eq__(self, other):
            next(comparisons)
            return int(self) == other

    law = p.Distribution(map(Counted, range(2000)))
    assert law.probability(kind(range(1000, 3000))) == F(1, 2)
    assert 1000 <= next(comparisons) < 20_000


def test_outcomes_that_no_set_can_hold_are_still_found():
    found = p.Simulation([{"won": 1}, None, {"won": 2}, None], seed=0)
    assert found.probability({"won": 1}).value == 1 / 4
    assert found.probability(None).value == 1 / 2


def test_a_tree_from_a_generator_keeps_its_highlight():
    assert "add up to 50%" in p.plot_tree(iter([(1, 2), (1, 3)]), (1, 2)).alt
