import re
from collections import Counter
from fractions import Fraction
from statistics import fmean

import pytest

import cardkit
from cardkit import CardkitError, IllegalMove, cards, conformance
from cardkit.card import JOKER, RANK_NAMES
from cardkit.games import gingerbread
from tests.games.five_hundred.test_rules import play, texts

TestSheet = conformance.suite("gingerbread")


def deal(deck, moves="", players=3, **options):
    """A game in which seat 0 starts and play runs to the left."""
    games = (
        cardkit.new_game("gingerbread", players, deck=deck, seed=seed, **options)
        for seed in range(200)
    )
    return play(next(game for game in games if (game.turn, game.direction) == (0, 1)), moves)


def keeps(number):
    return "draw, keep," * number


def test_the_pack_totals_380():
    assert (len(gingerbread.PACK), gingerbread.total(gingerbread.PACK)) == (53, 380)
    assert [gingerbread.value(card) for card in cards("AS KS JS 10S 2S joker")] == [
        *(11, 10, 10, 10, 2, 0)
    ]


def test_the_joker_is_the_27th_card_on_average():
    games = (cardkit.new_game("gingerbread", 2, seed=seed) for seed in range(1500))
    # The place is uniform on 1 to 53, so this is three standard errors.
    assert fmean(game.middle.index(JOKER) + 1 for game in games) == pytest.approx(27, abs=1.2)


@pytest.mark.parametrize("players", range(2, 9))
def test_the_cut_decides_who_starts_and_which_way(players):
    order, recuts = [*RANK_NAMES[2:], "ace", "joker"], 0
    for seed in range(80):
        state = cardkit.new_game("gingerbread", players, seed=seed)
        cuts = [[] for _ in range(players)]
        for seat, rank in re.findall(r"Seat (\d) cut (?:an?|the) (\w+)", str(state.story)):
            cuts[int(seat)].append(order.index(rank))
        recuts += any(len(each) > 1 for each in cuts)
        assert cuts.count(max(cuts)) == 1
        first = cuts.index(max(cuts))
        neighbors = {(first + 1) % players, (first - 1) % players}
        assert len({tuple(cuts[seat]) for seat in neighbors}) == len(neighbors)
        assert (state.turn, len(state.middle)) == (first, 53)
        if state.middle[0] is not JOKER:
            assert play(state, keeps(1)).turn == max(neighbors, key=cuts.__getitem__)
    assert recuts


def test_only_the_highest_card_is_on_show():
    state = deal("10H 2C 3C JS 4C 5C JD 6C 7C AS", keeps(9) + "draw")
    assert state.view(1).high_cards == cards("JS 6C 7C")
    assert (state.view(0).drawn, state.view(1).drawn) == (cards("AS")[0], None)
    assert "J♦" in str(state.view(0))
    assert "J♦" not in f"{state.view(1)} {state.view(1).story}"
    assert state.play("keep").view(1).high_cards[0].code == "AS"


@pytest.mark.parametrize("card", cards("AS 2S 3S 4S 5S 6S KS"))
def test_only_a_two_to_a_five_lets_you_trade(card):
    trades = {"trade 1", "trade 2"} if 2 <= card.rank <= 5 else set()
    assert texts(deal([card], "draw")) == {"keep", "shout"} | trades


def test_a_trade_swaps_whole_hands_with_the_new_card():
    state = deal("9H AS 8C 7D KS 6C 2S", keeps(6) + "draw, trade 1")
    assert state.hands == (cards("AS KS"), cards("9H 7D 2S"), cards("8C 6C"))
    assert state.turn == 1
    assert state.view(0).known[1] == tuple(sorted(cards("9H 7D 2S")))
    assert state.view(2).known[:2] == (cards("AS"), cards("9H"))
    assert not re.search("2♠|7♦|K♠", f"{state.view(2)} {state.view(2).story}")


@pytest.mark.parametrize(
    ("deck", "before", "move", "reason"),
    [
        ("KH", "", "keep", "starts with a card"),
        ("KH", "", "grab", "Nobody has shouted"),
        ("KH", "draw", "draw", "You have drawn K♥"),
        ("KH", "draw", "trade 1", "Only a 2, 3, 4 or 5"),
        ("2H", "draw", "trade 0", "another player"),
        ("2H", "draw", "trade 3", "Seat 1 or Seat 2"),
        ("KH 2H", "draw, shout, grab, look, draw", "trade 1", "still in: Seat 0"),
        ("joker", "draw", "keep", "must 'shout'"),
        ("2H", "draw, shout", "trade 2", "'grab' or 'look'"),
    ],
)
def test_refusals_name_the_rule(deck, before, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        deal(deck, before).play(move)


def test_a_bluff_and_the_joker_look_alike_until_everyone_has_chosen():
    for moves in ("draw", "draw, shout", "draw, shout, grab", "draw, shout, grab, look"):
        games = [deal(card, moves, players=4) for card in ("joker", "2S", "KH")]
        for seat in (1, 2, 3):
            assert games[0].view(seat) == games[1].view(seat) == games[2].view(seat)


def test_choices_are_sealed_even_from_the_shouter():
    grabbed, looked = (deal("KH", f"draw, shout, {move}") for move in ("grab", "look"))
    assert (grabbed.view(0), grabbed.view(2)) == (looked.view(0), looked.view(2))
    assert grabbed.view(1) != looked.view(1)


def test_a_bluff_puts_out_those_who_grab_and_play_skips_them():
    state = deal("9H AS 8C KD 7S 6S joker", keeps(3) + "draw, shout, grab, look")
    assert (state.hands, state.turn) == ((cards("9H"), (), cards("8C")), 2)
    state = play(state, keeps(2) + "draw, shout")
    assert state.turn == 0
    state = state.play("look")
    assert state.scores[1] == 0
    assert sum(state.scores) == 380 - 11 - 10


def test_the_last_player_in_wins_with_any_total():
    state = deal("KH", "draw, shout, grab, grab")
    assert (state.is_over, state.scores, state.winners) == (True, (0, 0, 0), (0,))


def test_equal_totals_share_the_win_and_a_joker_drawn_last_ends_the_game():
    state = deal(gingerbread.PACK, keeps(52) + "draw, shout, look, grab, look", players=4)
    assert (state.scores, state.winners) == ((95,) * 4, (0, 1, 2, 3))


@pytest.mark.parametrize(
    ("speeds", "scores"),
    [((1, 0, 0), (380, 0, 0)), ((0, 1, 0), (0, 0, 380)), ("0, 0, 0.5", (0, 380, 0))],
)
def test_the_scramble_goes_to_whoever_has_the_speed(speeds, scores):
    assert deal("joker", "draw, shout, look, grab", speeds=speeds).scores == scores


def test_a_scramble_in_which_nobody_has_speed_leaves_the_middle():
    state = deal("joker", "draw, shout, look, look", speeds=(0, 1, 0))
    assert (state.scores, len(state.middle)) == ((0, 0, 0), 52)


def test_the_scramble_shares_the_middle_three_to_two_to_one():
    got = Counter()
    for seed in range(100):
        state = cardkit.new_game("gingerbread", 3, deck="joker", seed=seed)
        seats = [state.turn, play(state, "draw, shout").turn, play(state, "draw, shout, grab").turn]
        hands = play(state, "draw, shout, grab, look").hands
        got.update({role: len(set(hands[seat]) - {JOKER}) for role, seat in enumerate(seats)})
    assert [got[role] / 5200 for role in range(3)] == pytest.approx([3 / 6, 2 / 6, 1 / 6], abs=0.02)


@pytest.mark.parametrize("speeds", [(1, 2), (0, 0, 0), (-1, 2, 1), "fast", 3, (1, 1, float("nan"))])
def test_bad_speeds(speeds):
    with pytest.raises(CardkitError, match="three numbers"):
        cardkit.new_game("gingerbread", speeds=speeds)


def test_speeds_are_saved_exactly(tmp_path):
    state = deal("joker", "draw, shout, grab, look", speeds=[1.5, Fraction(1, 3), "1"])
    cardkit.save(state, tmp_path / "game.json")
    assert cardkit.load(tmp_path / "game.json") == state


def test_seats_can_be_given_cards_to_start_with_but_not_the_joker():
    state = deal("2S", "draw, trade 1", hands=["9H", "AS KS", ""])
    assert state.hands == (cards("AS KS"), cards("9H 2S"), ())
    with pytest.raises(CardkitError, match="must start in the middle"):
        cardkit.new_game("gingerbread", hands=["joker", ""])


def test_a_match_has_a_deal_for_each_player():
    match = cardkit.play_out(cardkit.new_match("gingerbread", 3, seed=1), "honest")
    assert (len(match.past), sum(match.scores)) == (2, 3 * 380)
