"""A dealer who slips: the learner that allows for it, and the investigation that has one."""

import pickle
from fractions import Fraction
from math import isfinite, log2

import pytest

from cardkit import Card, CardkitError, cards
from cardkit.card import PACK
from cardkit.chance import generator, pick
from cardkit.induction import Investigation, Learner, Rule, handin
from cardkit.induction.lab import quiz

TENTH = Fraction(1, 10)
PRIORS = {"card.red": 3, "card.rank > last.rank": 1, "card.color != last.color": 4}
BY_HAND = {
    "card.red": lambda last, card: card.color == "red",
    "card.rank > last.rank": lambda last, card: card.rank > last.rank,
    "card.color != last.color": lambda last, card: card.color != last.color,
}


def likelihood(text, last, laid, said):
    allowed = all(map(BY_HAND[text], [last, *laid], laid))
    return 1 - TENTH if allowed == said else TENTH


@pytest.mark.parametrize("seed", range(5))
def test_over_a_list_it_is_bayes_by_hand(seed):
    rng, learner, weights = generator(seed), Learner(PRIORS, error=0.1), dict(PRIORS)
    for _ in range(10):
        last, said = pick(PACK, rng), rng.random() < 0.5
        laid = [pick(PACK, rng) for _ in range(pick([1, 1, 3], rng))]
        learner = learner.observe(last, laid, said)
        weights = {text: w * likelihood(text, last, laid, said) for text, w in weights.items()}
    exact = {text: w / sum(weights.values()) for text, w in weights.items()}
    assert learner.fits
    assert {rule.text: p for rule, p in learner.best()} == pytest.approx(exact)
    for card in PACK:
        joint = {
            (text, said): p * likelihood(text, last, [card], said)
            for text, p in exact.items()
            for said in (True, False)
        }
        heard = {said: sum(joint[text, said] for text in exact) for said in (True, False)}
        mutual = sum(p * log2(p / exact[text] / heard[said]) for (text, said), p in joint.items())
        assert learner.chances(last)[card] == pytest.approx(heard[True])
        assert learner.information(last)[card] == pytest.approx(mutual, abs=1e-12)


def test_noise_is_not_information():
    learner = Learner(["card.red", "card.suit == hearts"], error=0.1)
    assert learner.information("5S")[Card.parse("2H")] == 0
    assert learner.suggest("5S", "2H 2C 2D") == Card.parse("2D")


def test_it_looks_ahead_though_a_beaten_rule_is_never_out():
    rules = ["card.rank < 8", "card.rank < 8 and last.suit != clubs", "card.rank >= 8"]
    learner = Learner(rules, error=0.1)
    for _ in range(6):
        learner = learner.observe("5S", "2H", True)
    assert learner.suggest("5S", "KD 3H 3C") == Card.parse("3C")


@pytest.mark.parametrize("rules", [None, ["card.red", "card.black"]])
def test_a_rule_that_starts_unluckily_comes_back(rules):
    rng, learner = generator("back"), Learner(rules, error=0.1)
    for card in cards("2H 9S KD 4C 7D JS AH 6C 10H 3S 5D QC"):  # twelve slips in a row
        learner = learner.observe(pick(PACK, rng), card, card.color == "black")
    assert learner.nearest().counterexample(Rule.of("card.red"))
    for _ in range(80):
        card = pick(PACK, rng)
        learner = learner.observe(pick(PACK, rng), card, card.color == "red")
    assert learner.nearest().counterexample(Rule.of("card.red")) is None


@pytest.mark.parametrize("rules", [None, list(PRIORS)])
@pytest.mark.parametrize("error", [1e-300, 1e-40, 0.4999999999])
def test_extreme_errors_give_numbers(rules, error):
    rng, learner = generator("coin"), Learner(rules, error=error)
    for turn in range(24):
        laid = [pick(PACK, rng) for _ in range(1 + turn % 3)]
        learner = learner.observe("5S", laid, rng.random() < 0.5)
    assert learner.best()
    assert isfinite(learner.uncertainty())
    assert all(0 <= p <= 1 for p in learner.chances("5S").values())
    assert learner.suggest("5S") in PACK


def test_the_error_is_part_of_its_value():
    forms = (0.1, "10%", " 10 % ", "0.1", "1/10", TENTH)
    (learner,) = {Learner(PRIORS, error=form).observe("5S", "2H", True) for form in forms}
    assert learner != Learner(PRIORS).observe("5S", "2H", True)
    copy = pickle.loads(pickle.dumps(learner))
    assert (copy, copy.error, copy.best()) == (learner, 0.1, learner.best())


def test_a_pickle_from_before_there_was_an_error_loads():
    assert pickle.loads(b"ccardkit.induction.learner\n_replay\n(N(ttR.") == Learner()


@pytest.mark.parametrize(
    "error", [-0.1, 0.5, 10, True, float("nan"), 10**999, None, [0.1], "often", "", "1/0", "1%5"]
)
@pytest.mark.parametrize("make", [Learner, Investigation])
def test_a_bad_error_is_told_the_way_out(make, error):
    with pytest.raises(CardkitError, match=r"Try error=0\.1"):
        make(error=error)


def asking_again(times, rule="card.red", **more):
    """The 2♣ is always wrong, so each Right is a slip."""
    record = Investigation(rule, starter="5S", error=0.2, **more)
    record.play_each(["2C"] * times)
    return record, tuple(n for n, play in enumerate(record.plays, 1) if play.right)


def test_asking_again_is_a_fresh_chance_and_the_slips_are_told_at_the_end():
    record, slips = asking_again(1000)
    assert 160 < len(slips) < 240  # three standard deviations
    assert 20 < len(set(slips) & {n + 1 for n in slips}) < 60
    assert record.slips is None
    assert "slipped" not in handin.as_text(record) + record.dealer
    record.give_up()
    assert record.slips == slips
    assert f"slipped on {len(slips)} plays" in record.dealer


def test_other_puzzles_slip_elsewhere():
    games = asking_again(50), asking_again(50, seed=1), asking_again(50, "card.rank > 7")
    assert len({slips for _, slips in games}) == 3


def test_going_back_to_a_saved_game_does_not_roll_again():
    _, slips = asking_again(40)
    record = Investigation.read(handin.as_text(asking_again(5)[0]))
    record.note("try something else")
    record.new_line("KD")
    record.play_each(["9H"] * 35)
    record.give_up()
    assert record.slips == slips


def test_a_secret_function_needs_no_seed_to_be_read_again():
    def red(line, card):
        return card.color == "red"

    record, _ = asking_again(30, red, seed=5)
    assert Investigation.read(handin.as_text(record), red).plays == record.plays


def test_a_slip_refutes_nothing_and_cannot_spoil_the_right_guess():
    record, slips = asking_again(12)
    entry = record.conjecture("card.red")
    assert (entry.standing, entry.refuted_by, entry.doubts) == (True, None, slips)
    assert slips
    assert "refuted" not in entry.status
    record.note("reds")
    record.strike(2, slips[0])
    assert record.conjectures[1].standing
    assert record.guess("not card.black").correct


def test_examples_and_the_test_are_truthful_and_do_refute():
    record, _ = asking_again(12)
    assert not record.guess("card.suit == hearts").correct
    _, card, right = record.counterexample()
    assert (card.suit, right, record.conjectures[0].refutation.card) == ("diamonds", True, card)
    for _ in range(5):
        record.begin_test()
        for line, card, right in quiz.questions(record):
            assert right == (card.color == "red")
            assert record.call(line, card, right)
    assert record.solved


def test_a_slip_into_a_dead_end_starts_a_new_line():
    record, slips = asking_again(30, "card.red and all(c.suit != clubs for c in line)")
    assert slips
    assert all(record.puzzle.rule.mask(play.line) for play in record.plays)


def test_the_coach_allows_for_slips():
    record, slips = asking_again(12, candidates=["card.red", "card.black"])
    assert slips
    odds = 4 ** (12 - 2 * len(slips))
    assert record.learner.best(1)[0][1] == pytest.approx(odds / (odds + 1))
    assert record.debrief().experiments[0].bits == pytest.approx(0.278, abs=1e-3)  # 1 - H(0.2)
    assert record.debrief().singled_out is not None
    assert asking_again(1)[0].learner.error == 0.2
