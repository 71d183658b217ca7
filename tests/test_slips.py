"""Slips that people make in calls: each is understood, or gets a message with a way out."""

from fractions import Fraction
from random import Random

import pytest

import cardkit
from cardkit import CardkitError, cards, new_game
from cardkit import probability as p
from cardkit.engine import State
from cardkit.games import eleusis, five_hundred, gingerbread, karma, knock_rummy
from cardkit.players import bots, hint, odds
from cardkit.players.gingerbread import joker_given_shout

GAMES = ["eleusis", "eleusis-express", "five-hundred", "gingerbread", "karma", "knock-rummy"]
KARMA = new_game("karma", hands=["3H 7H 7C KS"], seed=1)
AUCTION = new_game("five-hundred", hands=["5S 6S 7S"], seed=1)
DREW_LOW = new_game("gingerbread", 3, deck="2S", seed=1).play("draw")
DIE = p.Distribution(range(1, 7))


@pytest.mark.parametrize(
    ("state", "typed", "meant"),
    [
        (KARMA, "swap 3H for KS", "swap 3H KS"),
        (KARMA, "Swap 3♥ with K♠", "swap 3H KS"),
        (DREW_LOW, "Trade with Seat 1", "trade 1"),
        (DREW_LOW, "trade player 0", "trade 0"),
        (AUCTION, "7NT", "bid 7NT"),
        (AUCTION, "eight no trumps", "bid 8NT"),
        (AUCTION, "bid 8nt", "bid 8NT"),
        (AUCTION, "Open misère", "bid open misere"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_move_may_be_typed_as_it_is_said(state, typed, meant):
    assert str(state.play(typed).history[-1]) == meant


def test_no_suit_may_be_named_in_the_words_of_its_button():
    state = AUCTION
    for move in ("bid 6NT", "pass", "pass", "pass", "discard 5S 6S 7S"):
        state = state.play(move)
    assert state.play("Name no suit") == state.play("name none")


@pytest.mark.parametrize("word", ["pass", "done", "knock 8C"])
def test_a_verb_of_another_game_is_not_taken_for_a_misspelled_card(word):
    assert KARMA.why_not(word).startswith(f"{word!r} is not a move.")
    assert "Did you mean 'queen'" in KARMA.why_not("qeen of hearts")


def test_plain_functions_take_text():
    assert (karma.rank_of("AS"), knock_rummy.value("KD")) == (14, 10)
    assert (gingerbread.value("AS"), gingerbread.rank_of("joker")) == (11, 15)
    assert five_hundred.playable(["5S", "JD"], "hearts", "H") == cards("JD")
    assert joker_given_shout(41, "10%") == joker_given_shout(41, 0.1) == Fraction(1, 5)
    assert p.percent("1/4") == "25%"


@pytest.mark.parametrize("words", ["NT", "no trump", "No trumps", "none"])
def test_no_trumps_may_be_given_in_words(words):
    assert five_hundred.trick_winner("AH JH JD", words).code == "AH"
    assert five_hundred.suit_of("JD", words) == "diamonds"


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: cards("ASKD"), "spaces between cards: 'AS KD'"),
        (lambda: eleusis.settle("239"), r"settle\(\[2, 3, 9\]\)"),
        (lambda: eleusis.settle(2), r"settle\(\[2, 3, 9\]\)"),
        (lambda: five_hundred.suit_of("QD", "harts"), "Did you mean 'hearts'"),
        (lambda: five_hundred.rank_of(11, "hearts"), "not a card"),
        (lambda: five_hundred.trick_winner([1, 2], None), "not a card"),
        (lambda: gingerbread.value(5), "not a card"),
        (lambda: KARMA.count(4), "from 0 to 3"),
        (lambda: joker_given_shout(41, 10), "not a probability"),
        (lambda: new_game("karma", hands=cards("5H 6H")), r"\['5♥ 6♥', ''\]"),
        (lambda: new_game("karma", 2, hands=["5H", "6H", "7H"]), "3 hands for 2 players"),
        (lambda: cardkit.register("snap"), "not a game"),
        (lambda: cardkit.register(type("Snap", (State,), {})), "Snap has no name"),
        (lambda: cardkit.save(KARMA, None), "such as 'game.json'"),
        (lambda: cardkit.save(KARMA, "a" * 300), "Cannot write"),
        (lambda: cardkit.load(KARMA), "such as 'game.json'"),
        (lambda: cardkit.load("a\0"), "such as 'game.json'"),
        (lambda: cardkit.play("karma", names=2), "names is a list"),
        (lambda: hint(KARMA, Random(1)), "Give a view"),
        (lambda: odds(KARMA), "Give a view"),
        (lambda: cardkit.bot("karma", "random")(KARMA.view(0), 1), r"Random\(1\)"),
        (lambda: p.Draw(5).deal(1), r"Random\(1\)"),
        (lambda: p.Deal([5, 5]).deal(1), r"Random\(1\)"),
        (lambda: DIE.sample(1), r"Random\(1\)"),
        (lambda: p.percent(None), "not an exact number"),
        (lambda: p.mean_interval(3.5), "several values"),
        (lambda: p.plot_running(100), "several values"),
        (lambda: p.plot_formula(abs, 13), r"range\(1, 14\)"),
        (lambda: p.plot_update(DIE, DIE, labels="prior"), "two names"),
    ],
)
def test_a_slip_is_explained(call, says):
    with pytest.raises(CardkitError, match=says):
        call()


@pytest.mark.parametrize("game", GAMES)
def test_every_bot_explains_a_state_or_the_view_of_another_game(game):
    other = AUCTION if game == "karma" else KARMA
    for kind, bot in bots(game).items():
        with pytest.raises(CardkitError, match="Give a view"):
            bot(new_game(game, seed=1), Random(1))
        if kind != "random":
            with pytest.raises(CardkitError, match=f"does not play {other.name}"):
                bot(other.view(0), Random(1))


def test_a_tournament_finds_a_bot_by_its_function_and_corrects_a_name():
    def first(view, rng):
        return view.moves()[0]

    results = cardkit.tournament("gingerbread", [first, "random"], deals=2, seed=1)
    assert results[first] == results["first"]
    assert "frist" not in results
    with pytest.raises(CardkitError, match=r"^There is no bot 'frist'\. Did you mean 'first'"):
        results["frist"]


def test_options_print_their_values_but_no_secret():
    assert "burn=True" in repr(new_game("karma", burn=True).options)
    assert "rule=<secret>, starter=None" in repr(new_game("eleusis", rule="by-suit").options)
