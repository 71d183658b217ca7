from collections import Counter
from fractions import Fraction
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

import cardkit
from cardkit import CardkitError, IllegalMove, cards, conformance
from cardkit.card import JOKER, PACK
from cardkit.games.karma import may_follow
from cardkit.games.karma.rules import in_order

TestTable = conformance.suite("karma", match_count=False, max_turns=250)


def deal(*hands, players=None, **options):
    return cardkit.new_game("karma", players or len(hands), hands=hands, seed=1, **options)


def begun(state):
    while state.phase == "swap":
        state = state.play("ready")
    return state


def late(*seats, last="", under="", stock="", **options):
    """Seat 0 to move. Each seat is "hand / face up / face down"; other cards are left out."""
    hands, up, down = zip(*([*seat.split("/"), "", ""][:3] for seat in seats), strict=True)
    return begun(deal(players=len(seats), **options)).but(
        turn=0,
        hands=tuple(in_order(cards(row)) for row in hands),
        face_up=tuple(in_order(cards(row)) for row in up),
        face_down=tuple(map(cards, down)),
        stock=cards(stock),
        pile=cards(under) + cards(last),
        last=cards(last),
    )


def texts(state):
    return [str(move) for move in state.moves()]


@pytest.mark.parametrize(("players", "stock"), [(2, 34), (3, 25), (4, 16), (5, 7), (6, 0)])
def test_the_deal(players, stock):
    state = deal(players=players)
    assert {len(row) for row in state.hands + state.face_up + state.face_down} == {3}
    assert len(state.stock) == stock
    jokers = sum(list(place.cards).count(JOKER) for place in state.places())
    assert jokers == (2 if players == 6 else 0)


def test_a_stacked_pack_is_dealt_face_down_then_face_up_then_in_hand():
    state = cardkit.new_game("karma", 2, deck=PACK[:19], dealer=0, seed=1)
    assert state.face_down == (cards("2S 4S 6S"), cards("AS 3S 5S"))
    assert state.face_up[1] == cards("7S 9S JS")
    assert set(state.hands[1]) == set(cards("KS 2H 4H"))
    assert state.stock[0] == PACK[18]


def test_a_stacked_hand_fills_the_three_rows():
    state = deal("3H 4H 5H  JS QS KS  2S 2D 2C", "")
    assert (state.hands[0], state.face_up[0]) == (cards("3H 4H 5H"), cards("JS QS KS"))
    assert state.face_down[0] == cards("2S 2D 2C")
    with pytest.raises(CardkitError, match="room for 9"):
        deal(PACK[:10], "")
    with pytest.raises(CardkitError, match="2 times"):
        deal("3H 4H 5H 6H", "6H")


def test_a_swap_names_its_cards_in_either_order():
    state = deal("3H 4H 5H KS QS JS", "")
    for move in ("swap 3H KS", "swap KS 3H"):
        after = state.play(move)
        assert (after.hands[0], after.face_up[0]) == (cards("4H 5H KS"), cards("3H JS QS"))
        assert after.turn == 0
    for move in ("swap 3H 4H", "swap 3H", "swap 3H KS QS", "swap 3H 3H"):
        assert "one card from your hand (3♥ 4♥ 5♥)" in state.why_not(move)
    assert "not begun" in state.why_not("3H")
    assert "swapping is over" in begun(state).why_not("swap 3H KS")


def test_swaps_are_not_turns_and_cannot_go_on_for_ever():
    state = deal("", "", max_turns=1)
    while state.phase == "swap":
        state = state.play(state.moves()[-1])
    assert (len(state.history), state.turns, state.is_over) == (202, 0, False)


@pytest.mark.parametrize(
    ("hands", "dealer", "first"),
    [
        (["4H 5H 6H", "3S KS AS", "3C 4C 5C"], 2, 1),
        (["4H 5H 6H", "3S KS AS", "3C 4C 5C"], 1, 2),
        (["2H 2D 9H", "AS KS QS", "8C JC 2C"], 2, 2),
        (["AH AD 2H 3S 3D 3C", "KS KD KC"], 1, 1),
    ],
)
def test_the_lowest_rank_in_hand_starts(hands, dealer, first):
    state = begun(deal(*hands, dealer=dealer))
    assert state.turn == first
    assert all(state.why_not(card) is None for card in state.hands[first])


def test_the_starter_is_found_after_the_swaps():
    assert begun(deal("3H 9H 9D KS", "4S 5S 6S").play("swap 3H KS")).turn == 1


@pytest.mark.parametrize(
    ("play", "last", "sheet", "quick"),
    [
        ("7H", "7S", True, True),
        ("6H", "7S", False, False),
        ("AH", "KS", True, True),
        ("KH", "AS", False, False),
        ("8H 8D", "7S", True, True),
        ("8H", "7S 7C", False, True),
        ("8H 8D", "7S 7C 7D", False, True),
        ("6H 6D 6C", "7S 7C", False, False),
        ("2H", "AS AH AD AC", True, True),
        ("3H", "2S 2D", True, True),
        ("joker 2H", "AS AH AD", True, True),
        ("3H", "joker", True, True),
        ("8H 9H", "", False, False),
        ("8H 2H", "", False, False),
        ("10H", "KS", False, False),
    ],
)
def test_what_may_follow_what(play, last, sheet, quick):
    for matching, legal in ((True, sheet), (False, quick)):
        assert may_follow(play, last, matching) is legal
        state = late(play, "QS", last=last, match_count=matching)
        assert (state.why_not(play) is None) is legal


def test_a_set_is_the_same_in_any_order_and_the_jokers_are_alike():
    state = late("7H 7C joker joker 2S", "QS")
    assert state.play("7C 7H") == state.play("7H 7C")
    twos = ["2S", "joker", "2S joker", "joker joker", "2S joker joker"]
    assert texts(state) == [*twos, "7H", "7C", "7H 7C"]


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("4S", "You cannot lay 4♠ on 7♥: that is too low. You need a seven or higher, or a two."),
        ("4S 9D", "must be of one rank"),
        ("9D 9D", "more times than you hold it"),
        ("KS", "Face-up cards wait until your hand is empty"),
        ("AC", "You do not hold A♣"),
        ("pick up", "You can play 9♦, and one who can must."),
        ("turn 1", "Face-down cards come last"),
    ],
)
def test_refusals(move, words):
    with pytest.raises(IllegalMove) as refusal:
        late("4S 9D / KS / AC", "QS", last="7H").play(move)
    assert words in str(refusal.value)


def test_drawing_back_to_three_until_the_draw_pile_ends():
    state = late("5H 5S 6H / KS", "7S 7H 8S 9S JS", stock="9C 9D 9H").play("5H 5S")
    assert state.hands[0] == cards("6H 9D 9C")
    state = state.play("7S 7H")
    assert (len(state.hands[1]), state.stock) == (3, cards("9H"))
    state = state.play("9D 9C")
    assert (state.hands[0], state.stock) == (cards("6H 9H"), ())


@pytest.mark.parametrize("seat", ["3H 4H / AS", "/ 3H 4H / AS"])
def test_a_player_who_cannot_play_picks_up_and_plays_nothing(seat):
    state = late(seat, "5S 6S", last="KS", under="9S")
    assert texts(state) == ["pick up"]
    after = state.play("pick up")
    assert set(after.hands[0]) == {*state.hands[0], *cards("9S KS")}
    assert (after.face_up, after.pile, after.turn) == (state.face_up, (), 1)
    assert texts(after) == ["5S", "6S"]


def test_the_last_card_in_hand_cannot_join_a_face_up_card():
    assert texts(late("8H / 8S 8D", "QS")) == ["8H"]
    assert texts(late("/ 8S 8D 3C", "QS", last="7S 7H")) == ["8S 8D"]


@pytest.mark.parametrize(("card", "stands"), [("7D", 1), ("AD", 1), ("2D", 1), ("6D", 0)])
def test_only_the_rank_of_a_blind_card_matters(card, stands):
    state = late(f"// 3C {card}", "AS", last="7S 7H")
    assert texts(state) == ["turn 1", "turn 2"]
    # Naming the card must not tell whether it is there.
    assert state.why_not(card) == state.why_not("KC") == state.why_not("pick up") is not None
    assert state.why_not("turn 0") and state.why_not("turn 3")
    after = state.play("turn 2")
    assert after.face_down[0] == cards("3C")
    assert set(after.hands[0]) == set(cards("" if stands else f"7S 7H {card}"))
    assert texts(after) == ["AS"]


def test_turns_skip_those_who_are_out_and_the_last_with_cards_loses():
    state = late("3H", "4H 9H KH", "5H", "6H JH").play("3H").play("4H").play("5H").play("6H")
    assert state.turn == 1
    state = state.play("9H")
    assert state.turn == 3
    state = state.play("JH")
    assert (state.scores, state.winners, state.next_dealer()) == ((0, -1, 0, 0), (0, 2, 3), 1)


def test_a_last_blind_card_that_fails_does_not_go_out():
    assert late("// 3C", "AS", last="7S").play("turn 1").turn == 1
    assert late("// 8C", "AS", last="7S").play("turn 1").scores == (0, -1)


def test_at_max_turns_the_most_cards_share_the_loss():
    state = late("3H 4H", "5H / 6H / 7H", "8H 9H JH", max_turns=1).play("3H")
    assert (state.scores, state.winners) == ((0, Fraction(-1, 2), Fraction(-1, 2)), (0,))
    assert state.ran_out_of_turns and "reached the limit of" in state.story[-1].text
    assert "max_turns" not in late("3H", "5H", max_turns=1).play("3H").story[-1].text


@pytest.mark.parametrize(
    ("seat", "move", "under", "last", "turn"),
    [
        ("10H 3H", "10H", "", "AS AH", 0),
        ("5S 5H 5D 5C 3H", "5S 5H 5D 5C", "", "4S", 0),
        ("5D 5C 3H", "5D 5C", "5S", "5H", 0),
        ("joker 3H", "joker", "2S 2H", "2D", 0),
        ("// 10H 3H", "turn 1", "", "AS", 0),
        ("10H", "10H", "", "AS", 1),
    ],
)
def test_burning(seat, move, under, last, turn):
    state = late(seat, "QS", "KS", last=last, under=under, burn=True).play(move)
    assert (state.pile, state.last, state.turn) == ((), (), turn)
    assert set(cards(last)) < set(state.burned)


def test_nothing_burns_by_the_sheet_or_when_the_four_are_parted():
    assert late("10S 10H 10D 10C 3H", "QS").play("10S 10H 10D 10C").turn == 1
    assert late("5D 5C 3H", "QS", under="5S 5H", last="2H", burn=True).play("5D 5C").turn == 1


def allowed_by_the_sheet(state):
    """Every play, by trying each small group of cards against the sheet's words."""
    order = "2 3 4 5 6 7 8 9 10 J Q K A".split()  # noqa: SIM905

    def rank(card):
        return 0 if card is JOKER else order.index(card.code[:-1])

    row, last, found = state.hands[state.turn] or state.face_up[state.turn], state.last, set()
    for height in range(13):
        alike = sorted(card for card in row if rank(card) == height)
        for play in (each for n in range(1, 7) for each in combinations(alike, n)):
            free = not last or 0 in (height, rank(last[0]))
            enough = len(play) >= len(last) or not state.options.match_count
            ten = state.options.burn and order[height] == "10"
            if free or ten or (height >= rank(last[0]) and enough):
                found.add(play)
    return found


@pytest.mark.parametrize("options", [{}, {"match_count": False}, {"burn": True}])
def test_whole_hands_offer_just_what_the_sheet_allows(options):
    for players in (2, 6):
        state, rng = begun(deal(players=players, max_turns=250, **options)), Random(1)
        while not state.is_over:
            plays = {tuple(sorted(move.cards)) for move in state.moves() if move.cards}
            assert plays == allowed_by_the_sheet(state)
            state = state.play(rng.choice(state.moves()))


def test_hands_by_the_sheet_and_with_burning_keep_the_engines_rules():
    for players, burn in ((3, False), (6, True)):
        conformance.check_hand(deal(players=players, burn=burn, max_turns=300), Random(1))


def test_two_games_share_no_pile():
    one, other = begun(deal("3H", "")), begun(deal("3H", ""))
    assert one.play("3H").pile == cards("3H")
    assert one.pile == other.pile == deal("3H", "").pile == ()


def test_others_learn_neither_a_draw_nor_the_rank_that_started():
    views = [
        begun(deal(f"{low} 9H KH 2S 2H 2D", "QS QH QD AS AH AD")).but(stock=cards(top)).play("9H")
        for low, top in (("3H", "8C"), ("4H", "JC"))
    ]
    assert views[0].view(1) == views[1].view(1)


def test_the_loser_deals_next_and_a_match_has_a_deal_for_each_player():
    match = cardkit.play_out(cardkit.new_match("karma", 3, seed=2, match_count=False))
    hands = (*match.past, match.hand)
    assert len(hands) == 3
    assert [hand.dealer for hand in hands[1:]] == [hand.scores.index(-1) for hand in hands[:-1]]


def test_the_cut_is_fair():
    dealers = Counter(cardkit.new_match("karma", 3, seed=n).hand.dealer for n in range(300))
    assert all(70 < dealers[seat] < 130 for seat in range(3))


def test_the_table_offers_every_rank_and_size_of_play():
    layout = late("8S 8H 8D 9S 2C", "QS", last="7S 7H").view(0).layout()
    hand = next(zone for zone in layout.zones if zone.pick)
    assert hand.clicks == ["2C", "8S 8H", "8S 8H", "8S 8D", "9S"]
    assert [button.label for button in layout.buttons] == ["8 8 8"]


def test_a_game_saved_in_the_first_format_still_replays():
    state = cardkit.load(Path(__file__).parents[2] / "samples/karma-v1.json")
    assert state.scores == (0, 0, 0, 0, 0, -1)
