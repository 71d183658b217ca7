import pickle
import subprocess
import sys
from contextlib import suppress
from fractions import Fraction
from math import log2
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardkit import Card, CardkitError, cards
from cardkit.card import PACK
from cardkit.chance import generator, pick
from cardkit.induction import Learner, Rule
from tests.benchmarks.learner_skill import Judge, protocol
from tests.benchmarks.secret_rules import EASY

PRIORS = {"card.red": 3, "card.suit == hearts": 1, "card.rank > 7": 4}


def texts(learner, n=5):
    return [(rule.text, pytest.approx(chance)) for rule, chance in learner.best(n)]


def investigate(secret, plays, learner=None, starter="7S"):
    learner, line = learner or Learner(), cards(starter)
    for _ in range(plays):
        card = learner.suggest(line)
        right = secret(line, card)
        learner = learner.observe(line, card, right)
        line += [card] * right
    return learner, line


def is_red(line, card):
    return card.color == "red"


class TestShortList:
    def test_it_does_the_sums_that_a_student_would(self):
        learner = Learner(PRIORS)
        chances = learner.chances("5S")
        assert [chances[card] for card in cards("2S 2D 2H 9S 9D 9H")] == [
            eighths / 8 for eighths in (0, 3, 4, 4, 7, 8)
        ]
        assert learner.uncertainty() == pytest.approx(3 / 8 * log2(8 / 3) + 3 / 8 + 1 / 2)
        bits = learner.information("5S")
        assert [bits[card] for card in cards("2S 2H 9H")] == [0, 1, 0]
        assert learner.suggest("5S", "2D 9D 2H 9H") == Card.parse("2H")
        after = learner.observe("5S", "9D", True)
        assert texts(after) == [("card.rank > 7", 4 / 7), ("card.red", 3 / 7)]
        assert after.observe("5S 9D", "KS", False).uncertainty() == 0

    def test_names_text_rules_and_functions_all_serve(self):
        learner = Learner(["by-suit", "card.even", Rule.parse("card.face"), is_red])
        assert [chance for _, chance in learner.best()] == [0.25] * 4
        assert "is_red" in repr(learner)
        assert pickle.loads(pickle.dumps(learner)) == learner

    def test_a_learner_pickled_by_the_first_release_loads(self):
        sample = Path(__file__).parents[1] / "samples" / "learner-1.pickle"
        learner = pickle.loads(sample.read_bytes())
        assert learner.plays == ((cards("5S"), cards("3H"), True),)
        assert texts(learner) == [("card.red", 0.5), ("card.odd", 0.5)]

    def test_wordings_of_one_rule_are_added_up(self):
        priors = {"card.even": 4, "card.color != last.color": 3, "card.red == last.black": 2}
        assert texts(Learner(priors)) == [("card.color != last.color", 5 / 9), ("card.even", 4 / 9)]

    def test_priors_may_be_fractions_or_nothing(self):
        priors = {"card.red": Fraction(1, 3), "card.even": 0.0, "card.face": Fraction(1, 6)}
        assert texts(Learner(priors)) == [("card.red", 2 / 3), ("card.face", 1 / 3)]

    def test_a_refused_string_says_only_that_some_card_was_wrong(self):
        learner = Learner(["card.red", "card.even", "card.rank > last.rank", "card.low"])
        left = learner.observe("AS", "2H 9D", False)
        assert texts(left) == [("card.even", 0.5), ("card.low", 0.5)]

    def test_when_the_list_runs_out_it_says_so_and_predicts_from_the_grammar(self):
        secret = Rule.of("card.parity != last.parity")
        learner, line = investigate(secret, 15, Learner(PRIORS))
        assert not learner.fits
        assert learner.best() == []
        assert "no rule on the list fits" in repr(learner)
        assert [c for c, p in learner.chances(line).items() if p > 0.5] == [*secret.allowed(line)]

    def test_when_no_card_can_teach_it_steers_the_line_to_where_one_could(self):
        learner = Learner(["True", "card.red if last.rank == 9 else True"])
        assert max(learner.information("2S").values()) == 0
        assert learner.suggest("2S").rank == 9

    def test_it_needs_no_numpy(self):
        code = (
            "import sys, cardkit.players.eleusis; from cardkit.induction import Learner;"
            "Learner(['card.red']).observe('2S', '3H', True).best(); print('numpy' in sys.modules)"
        )
        assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


class TestGrammar:
    @pytest.mark.parametrize(
        "secret",
        [
            "parity-and-color",
            "by-suit",
            "sum-of-two",
            "card.rank in (2, 3, 7, 12)",
            "(card.suit != last.suit) == card.face",
            "prime(card.rank + last.rank)",
            "card.face == (position % 5 == 0)",
            "card.odd == odd(count(red))",
            "card.red == line[-3].even",
        ],
    )
    def test_it_names_rules_of_each_kind(self, secret):
        learner, _ = investigate(Rule.of(secret), 50)
        ((top, chance),) = learner.best(1)
        assert Rule.of(secret).counterexample(top) is None
        assert chance > 0.5

    def test_it_names_an_easy_rule_early_from_a_hand_of_twelve(self):
        secret = EASY["alternate_color"]
        assert protocol(secret, Judge(secret), generator(1), []) >= 19

    def test_its_best_rules_fit_the_evidence_and_differ_from_each_other(self):
        learner, _ = investigate(Rule.of("card.red == last.odd"), 7)
        best = learner.best(5)
        chances = [chance for _, chance in best]
        assert len(best) == 5
        assert chances == sorted(chances, reverse=True)
        assert sum(chances) <= 1
        assert learner.best(1) == best[:1]
        for i, (rule, _) in enumerate(best):
            assert all(rule(line, card) == right for line, (card,), right in learner.plays)
            assert all(rule.counterexample(other) for other, _ in best[:i])

    def test_chances_obey_the_law_of_total_probability(self):
        learner, line = investigate(is_red, 3)
        p = learner.chances(line)[Card.parse("QS")]
        yes, no = (learner.observe(line, "QS", right).chances("4D") for right in (True, False))
        expected = {card: p * yes[card] + (1 - p) * no[card] for card in PACK}
        assert learner.chances("4D") == pytest.approx(expected, abs=1e-9)

    def test_a_refused_string_leaves_just_what_an_accepted_one_would_not(self):
        learner, line = investigate(Rule.of("by-suit"), 8)
        a, b = cards("3D 8C")
        p = learner.chances(line)[a] * learner.observe(line, a, True).chances((*line, a))[b]
        assert 0.01 < p < 0.99
        yes, no = (learner.observe(line, [a, b], right).chances("4D") for right in (True, False))
        expected = {card: p * yes[card] + (1 - p) * no[card] for card in PACK}
        assert learner.chances("4D") == pytest.approx(expected, abs=1e-9)

    def test_it_steers_the_line_to_a_rare_card_that_changes_the_rule(self):
        secret = Rule.of("card.face if last.rank == ace else card.color != last.color")
        learner, _ = investigate(secret, 60)
        assert secret.counterexample(learner.nearest()) is None

    def test_after_a_slip_it_says_that_nothing_fits_and_still_predicts(self):
        secret = Rule.of("card.color != last.color")
        learner, line = investigate(secret, 20)
        old_line, card, right = learner.plays[3]
        learner = learner.observe(old_line, card, not right)
        assert not learner.fits
        assert learner.best() == []
        assert "no rule that I know fits" in repr(learner)
        assert secret.counterexample(learner.nearest()) is None
        assert all(abs(p - secret(line, c)) < 0.25 for c, p in learner.chances(line).items())
        assert learner.suggest(line) in PACK
        assert learner.uncertainty() < Learner().uncertainty()

    def test_verdicts_by_the_toss_of_a_coin_leave_it_in_doubt(self):
        rng, learner, line = generator("coin"), Learner(), cards("7S")
        for _ in range(90):
            card, right = pick(PACK, rng), rng.random() < 0.5
            learner = learner.observe(line, card, right)
            line += [card] * right
        assert not learner.fits
        assert all(0.1 < p < 0.9 for p in learner.chances(line).values())

    def test_it_is_a_value(self):
        first = Learner()
        second = first.observe("10d, js", "four of hearts", "Right")
        assert (first.plays, second.plays) == ((), ((cards("10D JS"), cards("4H"), True),))
        assert second == first.observe(list(cards("10D JS")), Card.parse("4H"), True) != first
        copy = pickle.loads(stored := pickle.dumps(second))
        assert (copy, hash(copy), copy.best()) == (second, hash(second), second.best())
        assert len(stored) < 1000
        with pytest.raises(AttributeError, match="observe"):
            second.plays = ()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Learner([]), "at least one rule"),
        (lambda: Learner({"card.red": 0}), "at least one rule"),
        (lambda: Learner("card.red"), "Give a list"),
        (lambda: Learner(is_red), "Give a list"),
        (lambda: Learner(["card.red"] * 501), "at most 500"),
        (lambda: Learner({"card.red": -1}), "0 or more"),
        (lambda: Learner({"card.red": float("nan")}), "0 or more"),
        (lambda: Learner({"card.red": "likely"}), "0 or more"),
        (lambda: Learner(PRIORS).observe("", "2H", True), "starter"),
        (lambda: Learner(PRIORS).observe("2S", "joker", True), "without jokers"),
        (lambda: Learner(PRIORS).observe("2S", "2X", True), "not a card"),
        (lambda: Learner(PRIORS).observe("2S", "2H", "maybe"), "True .right. or False"),
        (lambda: Learner(PRIORS).observe("2S", "2H", None), "True .right. or False"),
        (lambda: Learner(PRIORS).observe("2S", "2H " * 105, False), "at most 104"),
        (lambda: Learner(PRIORS).suggest("2S", []), "no card to choose from"),
        (lambda: Learner(PRIORS).best(-1), "0 to 500"),
        (lambda: Learner(PRIORS).best("five"), "0 to 500"),
    ],
)
def test_bad_input_gets_a_way_out(call, message):
    with pytest.raises(CardkitError, match=message):
        call()


ANYTHING = st.one_of(st.none(), st.booleans(), st.integers(), st.floats(), st.text(max_size=4))
SOME_CARDS = st.one_of(ANYTHING, st.lists(st.sampled_from(PACK), max_size=3))


@given(ANYTHING, SOME_CARDS, SOME_CARDS, ANYTHING)
def test_any_input_gives_probabilities_or_a_clear_error(prior, line, laid, right):
    learner = Learner({"card.red": 1, "card.black": 1})
    with suppress(CardkitError):
        learner = Learner({"card.red": 1, "card.black": 1, "card.even": prior})
    with suppress(CardkitError):
        learner = learner.observe(line, laid, right)
    assert all(0 <= chance <= 1 for chance in learner.chances("2S").values())
