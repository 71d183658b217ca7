from pathlib import Path
from random import Random

import pytest

import cardkit
from cardkit import cards, conformance
from cardkit.engine import IllegalMove, Move
from cardkit.games.eleusis_express import rules, settle
from cardkit.players import hint

TestSheet = conformance.suite("eleusis-express")

BLACKS = "AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS JS"
REDS = "AH 2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH"


def deal(*hands, rule="card.red", players=4, seed=1):
    hands = [*hands, *[""] * (players - len(hands))]
    return cardkit.new_game(
        "eleusis-express", players, rule=rule, starter="10D", hands=hands, seed=seed
    )


def play(state, *moves):
    for move in moves:
        state = state.play(move)
    return state


def test_the_deal():
    state = deal()
    assert ([*map(len, state.hands)], len(state.stock)) == ([12, 12, 12, 0], 104 - 36 - 1)


def test_a_right_card_joins_the_line_and_earns_a_guess():
    state = deal("JH").play("JH")
    assert (state.line, len(state.hands[0]), state.turn) == (cards("10D JH"), 11, 0)
    assert state.moves() == (Move("no guess"),)
    assert "Now guess" in state.why_not("no play")
    assert state.play("no guess").turn == 1


def test_a_wrong_card_stays_out_and_its_player_draws_and_may_not_guess():
    start = deal(BLACKS)
    state = start.play("JS")
    assert state.hands[0] == cards(BLACKS)[:-1] + start.stock[:1]
    assert (state.line, state.wrong_cards, state.turn) == (cards("10D"), cards("JS"), 1)
    assert "only just after" in state.why_not("guess card.red")
    assert "one card at a time" in start.why_not("AS 2S")


def test_a_true_no_play_brings_a_smaller_hand_and_a_guess():
    start = deal(BLACKS)
    state = start.play("no play")
    assert (state.hands[0], state.stock) == (start.stock[:11], start.stock[11:] + cards(BLACKS))
    assert [(each.cards[0], each.right) for each in state.view(1).evidence] == [
        (card, False) for card in cards(BLACKS)[:-1]
    ]
    assert state.play("guess card.red").scores == (7, 0, 0, 7)


def test_after_a_false_no_play_the_dealer_lays_a_right_card_that_the_seed_picks():
    laid = set()
    for seed in range(12):
        state = deal("AH 2D " + BLACKS[6:], seed=seed).play("no play")
        assert (len(state.hands[0]), len(state.stock), state.turn) == (12, 66, 1)
        laid.add(state.line[-1])
    assert laid == set(cards("AH 2D"))


@pytest.mark.parametrize(
    "guess",
    [
        "guess card.color != last.color",
        "Guess: card.red == last.black",
        "guess card.black if last.red else card.color == 'red'",
        "guess alternate-colors",
        Move("guess", detail="card.red != last.red"),
    ],
)
def test_a_right_guess_ends_the_hand_however_it_is_worded(guess):
    state = play(deal("JS", rule="card.color != last.color"), "JS", guess)
    assert (state.is_over, state.scores, state.winners) == (True, (7, 0, 0, 7), (0,))
    assert state.view(1).rule == state.rule


def test_a_wrong_guess_is_heard_by_all_costs_nothing_and_tells_nothing_more():
    one, other = (
        play(deal("JH", rule=rule), "JH", "guess card.suit == 'hearts'")
        for rule in ("card.red", "card.rank > last.rank")
    )
    assert (one.turn, len(one.hands[0])) == (1, 11)
    for seat in range(4):
        assert "heart" in one.view(seat).story[-1].text
        assert one.view(seat) == other.view(seat)
        assert one.view(seat).layout() == other.view(seat).layout()


@pytest.mark.parametrize(
    "words", ["", "red ones, I think", "card.rank >", "card.rank", "{0}", "1Q6-D8H", "x" * 20_000]
)
def test_an_unreadable_guess_is_refused_and_may_be_made_again(words):
    state = deal("JH").play("JH")
    with pytest.raises(IllegalMove) as refusal:
        state.play(f"guess {words}")
    assert str(refusal.value) == state.why_not(f"guess {words}")
    assert state.play("guess card.red").is_over


def test_asking_whether_a_guess_is_legal_does_not_judge_it(monkeypatch):
    monkeypatch.delattr(rules, "is_the_rule")
    assert deal("JH").play("JH").why_not("guess card.red") is None


def test_going_out_by_a_card_or_by_no_play():
    state = deal(REDS, REDS, players=3)
    for card in cards(REDS)[:-1]:
        state = play(state, card, "no guess", card, "no guess")
    assert state.play("QH").scores == (15, 11, 15)
    stuck = play(deal(players=3, rule="False"), *["no play", "no guess"] * 22, "no play")
    assert (stuck.is_over, stuck.scores) == (True, (15, 11, 15))


def test_the_hand_ends_with_the_last_card_of_the_stock():
    state = deal(players=8, rule="False")
    for _ in range(104 - 7 * 12 - 1):
        state = state.play(state.moves()[0])
    assert (state.is_over, state.scores, state.winners) == (True, (0,) * 8, tuple(range(7)))


def test_the_scores_on_the_page():
    assert [settle(4), settle(7, guessed=True), settle(9)] == [8, 11, 3]


def test_a_saved_game_opens_with_its_guesses():
    state = cardkit.load(Path(__file__).parents[2] / "samples/eleusis-express-v1.json")
    assert (state.line, [*state.wrong_guesses]) == (cards("10D JH"), ["card.suit == hearts"])
    assert state.play("guess card.red").scores == (1, 0, 7, 7)


@pytest.mark.parametrize("rule", ["card.red", "card.color != last.color", "card.suit != last.suit"])
def test_the_bots_find_the_rule_and_repeat_no_guess(rule):
    lengths = []
    for kind in ("sensible", "beginner"):
        state, bot, rng = deal(rule=rule), cardkit.bot("eleusis-express", kind), Random(1)
        while not state.is_over:
            state = state.play(bot(state.view(state.turn), rng))
        assert state.guesser is not None
        assert len(set(state.wrong_guesses)) == len(state.wrong_guesses)
        lengths.append(len(state.evidence))
    assert lengths[0] < 20 <= lengths[1]


def test_the_hint_is_no_play_when_every_card_has_been_seen_to_be_wrong():
    state = play(deal(BLACKS[:-3] + " QS", BLACKS[:-3] + " QS"), "no play", "no guess")
    assert hint(state.view(1), Random(1)).move == Move("no play")
