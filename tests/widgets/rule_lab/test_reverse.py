import pickle
from html import unescape
from pathlib import Path

import pytest

import cardkit
from cardkit import CardkitError, cards
from cardkit.induction import Rule

SAMPLE = Path(__file__).parents[2] / "samples" / "lab-dealer-1.json"


def answer_by(game, rule):
    while game.guess is None:
        assert len(game.plays) < 40
        game.answer(Rule(rule)(game.shared.now.line, game.card))


def test_it_finds_a_rule_that_is_only_in_the_head_despite_a_slip():
    game = cardkit.be_dealer(starter="8D")  # on this line, "the same color" fits for ever
    card = game.card
    game.answer(card.color != "red")
    game.act("undo")
    assert (game.plays, game.card) == ((), card)
    answer_by(game, "card.red")
    assert game.guess.compare("card.red") and game.found is None
    game.answer(True)
    assert "I found your rule" in game.html

    game.act("undo")
    refused = game.guess
    game.answer(False)
    assert game.guess is None
    game.act("guess")
    assert not refused.compare(game.guess)


def test_the_machine_does_not_read_a_written_rule():
    written, in_head = cardkit.be_dealer("only-even", starter="5S"), cardkit.be_dealer(starter="5S")
    written.finish()
    answer_by(in_head, "only-even")
    assert written.plays == in_head.plays
    assert written.found.compare("card.even")


def test_a_written_rule_catches_a_slip_and_refutes_a_wrong_guess():
    game = cardkit.be_dealer("card.red and card != 'QH'")
    game.act("card", "2S")
    game.act("answer", "right")
    assert "A slip?" in game.html and not game.plays
    game.shared.guess = Rule("card.red")
    game.act("judge", "right")
    assert game.found is None and "Q♥ is Wrong" in game.html


def test_a_rule_written_later_must_fit_the_answers():
    game = cardkit.be_dealer()
    game.act("card", "2S")
    game.answer(True)
    game.act("write", typed="card.red")
    assert "At play 1 you called 2♠ Right" in game.html and game.rule is None
    game.act("write", test0="card.black")
    assert game.rule == Rule("card.black")


def test_a_dead_end_is_left_for_a_new_line():
    game = cardkit.be_dealer(starter="KS")
    for card in cards("AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS AH 2H"):
        game.act("card", card.code)
        game.act("answer", "wrong")
    assert game.shared.now.line != cards("KS")


def test_a_rerun_resumes():
    first = cardkit.be_dealer()
    for said in ("right", "wrong", "right"):
        first.act("answer", said)
    again = cardkit.be_dealer()
    again.act("resume", "yes")
    assert (len(again.plays), again.plays, again.card) == (3, first.plays, first.card)


def test_the_sample_of_version_1_opens_and_a_damaged_one_changes_nothing():
    game, text = cardkit.be_dealer(), SAMPLE.read_text(encoding="utf-8")
    game.shared.restore(text)
    assert ([play.right for play in game.plays], game.found) == ([True, False], Rule("card.red"))
    for damaged in (text[:-9], text.replace("true", "[]"), text.replace(": 1", ": 2"), "[]"):
        with pytest.raises(CardkitError, match="cannot be resumed"):
            game.shared.restore(damaged)
    assert "I found your rule in 2 plays" in unescape(game.html)


def test_a_rule_that_was_turned_down_loses_its_probability_and_its_exception_is_found():
    secret, usual = Rule("card.color != last.color or card == 'QS'"), Rule("alternate-colors")
    game = cardkit.be_dealer()
    answer_by(game, secret)
    assert game.guess.compare(usual)
    game.answer(False)
    game.act("thinking")
    for learner in (game.learner, pickle.loads(pickle.dumps(game.learner))):
        assert not any(usual.compare(rule) for rule, _ in learner.best(8))
    assert "99%" not in game.html and "where my last guess fails" in game.html
    while not game.found:
        assert not game.stuck
        right = (
            secret.compare(game.guess) if game.guess else secret(game.shared.now.line, game.card)
        )
        game.answer(bool(right))
    assert ", except that the queen of spades is always allowed." in game.html


def test_it_is_stuck_within_70_answers_and_a_shown_card_frees_it():
    # The dealer has "change suit, but never" some card, and decides which only when asked for it.
    game, usual = cardkit.be_dealer(), Rule("change-suit")
    for _ in range(70):
        if not game.stuck:
            game.answer(not game.guess and usual(game.shared.now.line, game.card))
    assert game.stuck and "Please show me a card" in game.html
    accepted = {play.card for play in game.plays if play.right}
    card = next(card for card in usual.allowed(game.shared.now.line) if card not in accepted)
    game.show(card)
    game.answer(False)
    secret = Rule(f"card.suit != last.suit and card != '{card.code}'")
    while not game.found:
        assert not game.stuck
        right = (
            secret.compare(game.guess) if game.guess else secret(game.shared.now.line, game.card)
        )
        game.answer(bool(right))


def test_a_written_rule_can_be_seen_and_mended():
    game = cardkit.be_dealer("card.red and card.even")
    game.show("3H")
    game.answer(False)
    game.act("drawer", "My rule")
    assert 'value="card.red and card.even"' in game.html
    game.act("write", typed="card.even")
    assert (game.rule, len(game.plays)) == (Rule("card.even"), 1)
    game.act("write", typed="card.red")
    assert "At play 1 you called 3♥ Wrong" in game.html and game.rule == Rule("card.even")
    game.act("afresh", typed="card.red")
    assert (game.rule, game.plays) == (Rule("card.red"), ())


def test_a_mended_rule_must_agree_with_what_the_old_one_said_of_a_guess():
    game = cardkit.be_dealer("card.red and card != 'QH'")
    game.shared.guess = Rule("card.red")
    game.act("judge")
    game.act("write", typed="card.red and card != 'KH'")
    assert "your rule called Q♥ Wrong" in game.html
    game = cardkit.be_dealer()
    game.shared.guess = Rule("card.red")
    game.answer(False)
    game.act("write", typed="not card.black")
    assert "turned down this very rule" in game.html and game.rule is None
