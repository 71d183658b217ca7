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
