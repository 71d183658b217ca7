from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

import cardkit
from cardkit import CardkitError, cards, conformance
from cardkit.card import PACK
from cardkit.games.knock_rummy import settle

TestSheet = conformance.suite("knock-rummy")

# With these six cards melded, a hand's deadwood is its seventh card.
MELDED = ["KS KH KD QS QH QD", "JS JH JD 10S 10H 10D", "8S 8H 8D 7S 7H 7D"]


def deal(*hands, players=None, upcard="", stock="", **options):
    state = cardkit.new_game("knock-rummy", players or len(hands), hands=hands, seed=1, **options)
    return state.but(discards=cards(upcard) or state.discards, stock=cards(stock) or state.stock)


def showdown(*sevenths):
    hands = [f"{six} {card}" for six, card in zip(MELDED, sevenths, strict=True)]
    return deal(*hands, stock="6C 3C").play("draw").play("knock 6C")


@pytest.mark.parametrize(
    ("deadwoods", "scores"),
    [
        ([5, 9, 20], (19, -4, -15)),
        ([0, 9, 20], (79, -34, -45)),
        ([5, 5, 20], (0, 15, -15)),
        ([12, 5, 9, 20], (-27, 36, 6, -15)),
        ([0, 0, 3], (53, -25, -28)),
        ([5, 5, 5, 8], (0, Fraction(3, 2), Fraction(3, 2), -3)),
        ([8, 5, 5, 8], (-23, 13, 13, -3)),
        ([3, 0], (-13, 13)),
        ([7, 7], (0, 0)),
    ],
)
def test_settling_from_any_seat(deadwoods, scores):
    for seat in range(len(deadwoods)):
        moved = deadwoods[-seat:] + deadwoods[:-seat]
        assert settle(moved, knocker=seat) == scores[-seat:] + scores[:-seat]


def test_what_is_won_is_what_is_lost_and_whole_shares_are_whole_numbers():
    for deadwoods in product((0, 1, 4), repeat=4):
        scores = settle(deadwoods, knocker=1)
        assert sum(scores) == 0
        assert all(type(score) is int for score in scores if score.denominator == 1)


@pytest.mark.parametrize(
    ("deadwoods", "knocker"),
    [([5], 0), ([5, -1], 0), ([5, 1.5], 0), ([5, 9], 2), ([5, 9], -1), ("59", 0), (5, 0)],
)
def test_settling_refuses_nonsense(deadwoods, knocker):
    with pytest.raises(CardkitError):
        settle(deadwoods, knocker)


@pytest.mark.parametrize(("players", "size"), [(2, 10), (3, 7), (4, 7), (5, 6), (6, 6)])
def test_the_deal(players, size):
    state = cardkit.new_game("rummy-show", players, dealer=0, deck=PACK)
    assert state.turn == 1
    assert state.hands[1] == PACK[: players * size : players]
    assert state.discards + state.stock == PACK[players * size :]
    assert len(state.discards) == 1


def test_a_turn_is_a_card_taken_and_another_discarded():
    state = deal(MELDED[0], "", upcard="2C")
    assert [str(move) for move in state.moves()] == ["draw", "take"]
    assert "take a card before you knock" in state.why_not("knock KS")
    state = state.play("take")
    assert len(state.moves()) == 20
    assert "already" in state.why_not("draw")
    assert "You just took 2♣" in state.why_not("discard 2C")
    assert "even to knock" in state.why_not("knock 2C")
    assert "just one card" in state.why_not("discard KS KH")
    state = state.play("discard KS")
    assert (state.turn, state.discards, state.view(1).known) == (1, cards("KS"), (cards("2C"), ()))
    state = state.play("take")
    state = state.play(state.moves()[0]).play("draw")
    assert state.play("discard 2C").view(1).known == ((), cards("KS"))


def test_a_card_from_the_stock_may_go_straight_back_and_is_secret_until_then():
    state = deal("", "", stock="2C 3C").play("draw")
    assert state.why_not("discard 2C") is None
    assert "2♣" in state.view(0).story[-1].text
    assert state.view(1).story[-1].text == "Seat 0 drew from the stock."


@pytest.mark.parametrize(
    ("sevenths", "scores", "winners", "words"),
    [
        ("AS 5S 4D", (7, -4, -3), (0,), "deadwood 1, collected the differences (4 + 3): +7."),
        ("KC 5S 8C", (55, -30, -25), (0,), "paid the difference (5) and paid 25 for the rummy"),
        ("2S 2H 5S", (0, 3, -3), (1,), "Seat 1 tied with the knocker"),
        ("5S AS 2H", (-24, 15, 9), (1,), "paid 10 to each of the 2 lower hands: −24."),
    ],
)
def test_a_showdown_is_scored_and_explained(sevenths, scores, winners, words):
    state = showdown(*sevenths.split())
    assert (state.is_over, state.scores, state.winners) == (True, scores, winners)
    assert words in str(state.view(2).story)
    assert state.view(2).shown == state.hands


def test_nobody_lays_off():
    assert showdown("AS", "KC", "QC").scores == (18, -9, -9)


def test_the_last_card_of_the_stock_brings_a_knock_or_a_void_hand():
    state = deal("", "", dealer=1)
    while state.stock:
        state = state.play(state.moves()[0])
    assert state.turns == 30
    assert state.play(state.moves()[-1]).knocker == 0
    void = state.play(state.moves()[0])
    assert (void.is_over, void.scores, void.winners) == (True, (0, 0), ())
    assert "void" in void.story[-1].text


def test_players_who_only_take_discards_are_stopped_at_max_turns():
    state = deal("", "", "")
    while not state.is_over:
        last = state.play("take")
        state = last.play(last.moves()[0])
    assert (len(state.history), state.scores, state.winners) == (2000, (0, 0, 0), ())
    assert state.ran_out_of_turns and "reached the limit of" in state.story[-1].text
    assert last.play(last.moves()[-1]).winners


def test_a_match_passes_the_deal_left_and_ends_at_the_target():
    match = cardkit.play_out(cardkit.new_match("knock-rummy", 3, seed=1, target=60))
    hands = (*match.past, match.hand)
    assert [hand.dealer for hand in hands] == [(2 + n) % 3 for n in range(len(hands))]
    for played in range(1, len(hands) + 1):
        totals = [sum(hand.scores[seat] for hand in hands[:played]) for seat in range(3)]
        assert (max(totals) >= 60) == (played == len(hands))
    assert match.winners == (totals.index(max(totals)),)


def test_reaching_the_target_exactly_wins():
    hands = [f"{six} {card}" for six, card in zip(MELDED, ["AS", "5S", "4D"], strict=True)]
    for target, over in ((7, True), (8, False)):
        match = cardkit.new_match("knock-rummy", hands=hands, seed=1, target=target).play("draw")
        assert match.play(f"knock {match.hand.hands[0][-1]}").is_over is over


def test_the_table_groups_a_hand_and_offers_the_best_legal_knock():
    layout = deal("KS KH KD 2S 3S 4S 5H", "", "", upcard="9C").play("take").view(0).layout()
    mine = [(zone.name, str(zone.cards), zone.note) for zone in layout.zones if zone.seat == 0]
    assert mine == [("Set", "K♠ K♥ K♦", ""), ("Run", "2♠ 3♠ 4♠", ""), ("Deadwood", "5♥ 9♣", "14")]
    assert [button.move for button in layout.buttons] == ["knock 5H", "knock {}"]


def test_a_match_saved_in_the_first_format_still_replays():
    match = cardkit.load(Path(__file__).parents[2] / "samples/knock-rummy-v1.json")
    assert match.scores == (78, -36, -42)
