from collections import Counter

import pytest

from cardkit import CardkitError, cards
from cardkit.card import PACK
from cardkit.induction import Investigation, Puzzle, Rule, library
from cardkit.induction.lab import plays_and_guesses, quiz


@pytest.fixture
def record():
    record = Investigation("card.color != last.color", starter="5S")
    record.play_each("9H 2D 2C")
    return record


def test_a_refused_card_leaves_the_line_as_it_was(record):
    assert [(str(line), str(card), right) for line, card, right in record.plays] == [
        ("5♠", "9♥", True),
        ("5♠ 9♥", "2♦", False),
        ("5♠ 9♥", "2♣", True),
    ]
    assert record.line == cards("5S 9H 2C")


def test_it_makes_sense_before_any_play():
    record = Investigation()
    assert (record.plays, record.conjectures, record.solved, record.rule) == ((), (), False, None)
    assert record.debrief().bits == 0
    assert Investigation.read(record.text()).line == record.line


def test_a_conjecture_is_marked_with_the_first_play_that_refutes_it(record):
    assert record.conjecture("card.red").refuted_by == 2
    assert record.conjecture("card.suit in (hearts, clubs)").standing
    record.play_each("4H 4C 4D 4S")
    assert [entry.refuted_by for entry in record.conjectures] == [2, 6]


def test_words_are_kept_and_struck_by_hand_but_a_slip_in_a_rule_is_shown(record):
    assert record.conjecture("  hearts,\nthen clubs ").text == "hearts, then clubs"
    record.strike(1, by=2)
    assert record.conjectures[0].status == "refuted by play 2: 2♦ after 9♥ was Wrong"
    with pytest.raises(CardkitError, match="rank"):
        record.conjecture("card.rnak > 7")
    assert len(record.conjectures) == 1


def test_a_wrong_guess_is_told_whether_the_evidence_refutes_it(record):
    assert record.guess("card.black").refuted_by == 1
    guess = record.guess("card.suit in (hearts, clubs)")
    assert (guess.correct, guess.refutation) == (False, None)
    line, card, right = record.counterexample()
    assert right == (card.color != line[-1].color) != (card.suit in ("hearts", "clubs"))
    assert "dealer's example" in record.conjectures[-1].status
    assert record.learner.chances(line)[card] == pytest.approx(float(right))
    assert len(record.plays) == 3 and not record.solved


@pytest.mark.parametrize(
    "guess", ["card.red == last.black", "Alternate colors", lambda ln, c: c.color != ln[-1].color]
)
def test_any_wording_solves_it(record, guess):
    assert record.guess(guess).correct
    record.play("3H")
    assert record.result == "Solved after 3 plays, by stating the rule."
    assert record.rule == Rule("alternate-colors")
    assert Investigation.read(record.text()).solved


def test_the_puzzles_own_code_is_no_guess(record):
    with pytest.raises(CardkitError, match="State the rule itself"):
        record.guess(record.puzzle.code)


def test_a_dead_end_starts_a_new_line():
    record = Investigation("card.rank > last.rank", starter="5S")
    assert record.play("KH")
    assert len(record.line) == 1 and record.line[0].rank < 13


def test_a_code_gives_everyone_the_same_hand_from_two_packs():
    code = Puzzle("only-red", seed=5).code
    one, other = Investigation(code, hand=12), Investigation(code.lower(), hand=12)
    assert (one.line, one.hand) == (other.line, other.hand)
    assert one.hand != Investigation("only-red", seed=6, hand=12).hand
    for _ in range(104 - 12):
        one.play(one.hand[0])
    assert Counter([*one.hand, *(play.card for play in one.plays)]) == Counter(PACK * 2)
    one.play(one.hand[0])
    assert len(one.hand) == 12
    with pytest.raises(CardkitError, match="not in your hand"):
        one.play(next(card for card in PACK if card not in one.hand))


def test_a_level_draws_a_rule_of_that_level():
    rules = {Investigation(" Medium", seed=seed).give_up() for seed in range(10)}
    assert len(rules) > 3
    assert {library.entry(rule).level for rule in rules} == {"medium"}


def test_hints_come_one_at_a_time(record):
    hints = library["alternate-colors"].hints
    assert tuple(record.hint() for _ in hints) == hints
    with pytest.raises(CardkitError, match="no more hints"):
        record.hint()


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (lambda r: r.play("joker"), "without jokers"),
        (lambda r: r.play("9H 2D"), "Give one"),
        (lambda r: r.play_each("9H 1X"), "not a card"),
        (lambda r: r.counterexample(), "no wrong guess"),
        (lambda r: r.conjecture(" "), "1 to 300"),
        (lambda r: r.strike(1), "Entry 1"),
        (lambda r: Investigation(hand=0), "1 to 26"),
        (lambda r: Investigation("card.rank > last.rank", starter="KS"), "another starter"),
        (lambda r: Investigation("card.red and card.black"), "any starter"),
        (lambda r: Investigation(candidates=["card.rnak"]), "rank"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(record, bad, cause):
    with pytest.raises(CardkitError, match=cause):
        bad(record)
    assert len(record.steps) == 3


def test_a_full_record_refuses_plays_but_still_shows_the_rule(record, monkeypatch):
    monkeypatch.setattr(plays_and_guesses, "MAX_STEPS", 3)
    with pytest.raises(CardkitError, match="full"):
        record.play("3H")
    assert len(record.plays) == 3
    assert record.give_up() == Rule("alternate-colors")


def passes(record, belief):
    questions = quiz.questions(record)
    record.begin_test()
    return all(record.call(line, card, belief(line, card)) for line, card, _ in questions)


@pytest.mark.parametrize("name", library.names[::9])
def test_whoever_has_the_rule_passes_the_test(name):
    record = Investigation(name)
    assert passes(record, Rule(name))
    assert record.outcome == "called"


def test_a_near_miss_in_the_log_fails_the_test(record):
    near = Rule("card.color != last.color and card != 'QH'")
    record.conjecture(near)
    assert not passes(record, near)
    assert not record.solved
    assert record.conjectures[0].refutation.card.code == "QH"


def test_a_library_rule_that_fits_the_evidence_fails_the_test():
    record = Investigation("alternate-colors", starter="5S")
    record.play_each("9H 2H 2C 3C")
    assert not passes(record, Rule("change-suit"))


def test_calling_blind_is_no_better_than_a_coin_and_each_test_is_new():
    record, asked = Investigation("card.suit == hearts and card.face"), []
    for _ in range(8):
        asked += quiz.questions(record)
        record.begin_test()
    assert 20 <= sum(play.right for play in asked) <= 44  # 32, give or take three deviations
    assert len(set(asked)) > 55


@pytest.mark.parametrize(
    ("secret", "belief", "logged"),
    [
        ("(card.color != last.color) == (position <= 12)", "alternate-colors", False),
        ("card.red or position == 20", "card.color == red", True),
        ("card.odd and not (last == '3H' and card.red)", "not card.even", True),
    ],
)
def test_a_rule_that_fails_only_late_or_seldom_never_passes(secret, belief, logged):
    record = Investigation(secret)
    if logged:
        record.conjecture(belief)
    assert not any(passes(record, Rule(belief)) for _ in range(3))


def test_rivals_are_caught_even_if_the_coins_are_against_it():
    # Each needs a call of its own, and all seven of those are Right.
    record = Investigation("card.red")
    rivals = [Rule(f"card.red and card != '{rank}H'") for rank in range(2, 9)]
    for rival in rivals:
        record.conjecture(rival)
    questions = quiz.questions(record)
    assert all(
        any(rival(line, card) != right for line, card, right in questions) for rival in rivals
    )
