from math import log2

import pytest

from cardkit.induction import Investigation

SUITS = [f"card.suit == {suit}" for suit in ("spades", "hearts", "diamonds", "clubs")]
COLORS = ["card.red", "card.black"]


def entropy(p):
    return -p * log2(p) - (1 - p) * log2(1 - p)


def test_the_figures_are_those_worked_by_hand():
    # A spade passes one of the four rules, and a club one of the three left.
    record = Investigation("card.suit == hearts", starter="5S", candidates=SUITS)
    record.play_each("2S 3S 2C 2H 3H")
    debrief = record.debrief()
    bits = [entropy(1 / 4), 0, entropy(1 / 3), 1, 0]
    best = [entropy(1 / 4), entropy(1 / 3), entropy(1 / 3), 1, 0]
    assert [e.bits for e in debrief.experiments] == pytest.approx(bits)
    assert [e.best_bits for e in debrief.experiments] == pytest.approx(best)
    assert [e.uncertainty for e in debrief.experiments] == pytest.approx(
        [log2(3), log2(3), 1, 0, 0]
    )
    assert (debrief.bits, debrief.best_bits) == pytest.approx((sum(bits), sum(best)))
    assert debrief.experiments[1].best_card.suit != "spades"
    assert debrief.singled_out == 4
    assert "at play 4" in repr(debrief) and "<td>0.81</td>" in debrief._repr_html_()


def test_what_was_expected_follows_the_log_until_it_is_refuted():
    record = Investigation("card.red", starter="5S", candidates=SUITS + COLORS)
    record.conjecture("card.suit == hearts")
    record.play_each("2H 3H 2S 2D 3D")
    experiments = record.debrief().experiments
    assert [e.expected for e in experiments] == [True, True, False, False, True]
    assert [e.by_conjecture for e in experiments] == [True, True, True, True, False]
    assert record.debrief().confirming == 3


def test_the_best_card_comes_from_the_hand_that_was_held():
    record = Investigation("card.red", hand=1, candidates=SUITS + COLORS)
    for _ in range(6):
        record.play(record.hand[0])
    assert [e.best_card for e in record.debrief().experiments] == [p.card for p in record.plays]


def test_being_sure_of_another_rule_does_not_count():
    record = Investigation("card.red and card.rank >= last.rank", starter="AS", candidates=COLORS)
    record.play("AH")
    assert record.learner.best(1)[0][1] == 1
    assert record.debrief().singled_out is None


def test_plays_after_the_end_are_left_out():
    record = Investigation("card.suit == hearts", starter="5S", candidates=SUITS)
    record.play("2S")
    record.guess("card.suit == hearts")
    record.play("2H")
    assert (len(record.debrief().experiments), record.debrief().singled_out) == (1, None)
