import random
import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import cardkit
from cardkit import Card, CardkitError, IllegalMove, cards, conformance
from cardkit.games import five_hundred

TestSheet = conformance.suite("five-hundred")

# Seat 0 has the joker and no diamonds. Seat 1's only red card is J♦. The kitty is 5♠ 6♠ 7♠.
HANDS = (
    "joker JH AH KH QH 10H 4H AS AC 5C",
    "JD KS QS JS 10S KC QC JC 10C 9C",
    "9H 8H 7H AD KD QD 10D 9S 8C 7C",
    "6H 5H 9D 8D 7D 6D 5D 4D 8S 6C",
)
DISCARD = "discard 5S 6S 7S"


def play(state, moves):
    for move in filter(None, moves.split(",")):
        state = state.play(move)
    return state


def deal(moves="", hands=HANDS, **options):
    return play(cardkit.new_game("five-hundred", hands=hands, seed=1, **options), moves)


def contract(bid, moves="", by=0, **options):
    """A hand in which this seat has won the auction and put the kitty back."""
    auction = "bid 7S, bid misere, pass, pass, pass" if bid == "misere" else None
    auction = auction or f"bid {bid}, pass, pass, pass"
    dealer = (by - 1 - (bid == "misere")) % 4
    return deal(f"{auction},{DISCARD},{moves}", dealer=dealer, **options)


def texts(state):
    return {str(move) for move in state.moves()}


def test_the_pack():
    low = {
        suit: [c.rank for c in five_hundred.PACK if c.suit == suit] for suit in cardkit.card.Suit
    }
    assert low["hearts"] == low["diamonds"] == [1, *range(4, 14)]
    assert low["spades"] == low["clubs"] == [1, *range(5, 14)]
    assert len(five_hundred.PACK) == 43
    with pytest.raises(CardkitError, match="not in this game's pack"):
        deal(hands=["4S"])


def test_the_deal_goes_in_packets_from_the_dealers_left():
    pack = five_hundred.PACK
    state = deal(hands=None, deck=pack, dealer=1)
    assert state.turn == 2
    assert state.hands[2] == pack[0:3] + pack[13:17] + pack[30:33]
    assert state.hands[1] == pack[9:12] + pack[25:29] + pack[39:42]
    assert state.kitty == (pack[12], pack[29], pack[42])


@pytest.mark.parametrize(
    ("bid", "tricks", "scores"),
    [
        ("7H", 8, (200, 20)),
        ("7H", 6, (-200, 40)),
        ("6S", 10, (250, 0)),
        ("8S", 10, (250, 0)),
        ("8C", 10, (260, 0)),
        ("10NT", 0, (-520, 100)),
        ("misere", 0, (250, 0)),
        ("misère", 1, (-250, 0)),
        ("misere", 10, (-250, 0)),
        ("open misere", 0, (500, 0)),
        ("Open Misère", 1, (-500, 0)),
    ],
)
def test_settling(bid, tricks, scores):
    assert five_hundred.settle(bid, tricks=tricks) == scores


def test_the_score_table():
    values = [five_hundred.value(f"{n}{s}") for n in range(6, 11) for s in (*"SCDH", "NT")]
    assert values == list(range(40, 521, 20))


@pytest.mark.parametrize(("bid", "tricks"), [("5H", 5), ("11S", 5), ("7H", 11), ("7H", -1), (7, 7)])
def test_settling_refuses_nonsense(bid, tricks):
    with pytest.raises(CardkitError):
        five_hundred.settle(bid, tricks)


def test_the_order_of_bids():
    order = [f"{n}{s}" for n in range(6, 11) for s in (*"SCDH", "NT")]
    order.insert(order.index("8S"), "misere")
    order.insert(order.index("10H"), "open misere")
    state = deal()
    assert texts(state) == {"pass", *(f"bid {bid}" for bid in order if bid != "misere")}
    for place, bid in enumerate(order, 1):
        state = state.play(f"bid {bid}")
        higher = [each for each in order[place:] if each != "misere" or bid[0] == "7"]
        assert [str(move) for move in state.moves()] == ["pass", *(f"bid {b}" for b in higher)]


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        ("", "bid misere", "only once someone has bid seven"),
        ("bid 6NT", "bid misere", "only once someone has bid seven"),
        ("bid 7S, bid 8S", "bid misere", "above every seven and below every eight"),
        ("bid 10H", "bid open misere", "between 10 diamonds and 10 hearts"),
        ("bid 7H", "bid 7D", "higher than Seat 0's 7 hearts"),
        ("bid 7H", "bid 7H", "higher than Seat 0's 7 hearts"),
        ("", "bid 5H", "6 to 10 tricks"),
        ("", "AH", "auction is still on"),
        ("bid 7H, pass, pass, pass", "AH", "discard three"),
        ("bid 7H, pass, pass, pass", "discard 5S 6S", "exactly three"),
        ("bid 7H, pass, pass, pass", "discard 5S 5S 6S", "more times than you hold"),
        ("bid 7H, pass, pass, pass", "discard 5S 6S KS", "do not hold K♠"),
        (f"bid 7H, pass, pass, pass, {DISCARD}", "name hearts", "only with no trumps"),
        (f"bid 7H, pass, pass, pass, {DISCARD}", "joker spades", "cannot name a suit"),
        (f"bid 7H, pass, pass, pass, {DISCARD}", "AH KH", "one card"),
        (f"bid 7H, pass, pass, pass, {DISCARD}", "pass", "play a card"),
        (f"bid 7NT, pass, pass, pass, {DISCARD}", "AH", "name none"),
    ],
)
def test_refusals_name_the_rule(before, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        deal(before).play(move)


@pytest.mark.parametrize(
    "typed", ["bid 7h", "Bid 7 ♥", "bid 7♥️", "BID seven hearts.", "bid: 7 of hearts", "bid7H"]
)
def test_bids_as_people_type_them(typed):
    assert deal().play(typed) == deal("bid 7H")


@given(st.sampled_from(["", "bid ", "name ", "joker ", "discard "]), st.text(max_size=12))
@example("bid ", "7 ♥")
@example("", "Pass!")
def test_any_text_is_a_move_or_gets_a_reason(verb, rest):
    state, text = deal(), verb + rest
    if (reason := state.why_not(text)) is None:
        assert state.play(text).history[-1] in state.moves()
    else:
        assert reason.endswith((".", "?"))
        with pytest.raises(IllegalMove, match=re.escape(reason)):
            state.play(text)


def test_a_pass_is_final_and_three_end_the_auction():
    state = deal("pass, bid 6S, bid 6H, pass")
    assert state.turn == 1
    state = play(state, "bid 7S, pass")
    assert (state.turn, state.phase, len(state.hands[1])) == (1, "discard", 13)
    assert deal("pass, pass, pass").turn == 3
    assert deal("pass, pass, pass, bid 6S").phase == "discard"


def test_four_passes_throw_the_hand_in():
    state = deal("pass, pass, pass, pass")
    assert (state.is_over, state.scores, state.winners) == (True, (0, 0, 0, 0), ())
    match = play(cardkit.new_match("500", dealer=3, seed=1), "pass, pass, pass, pass")
    assert (match.hand.dealer, match.turn, match.scores) == (0, 1, (0, 0, 0, 0))


def test_only_the_contractor_sees_the_kitty():
    state = contract("7H")
    assert state.view(0).discards == cards("5S 6S 7S")
    assert "5♠" in str(state.view(0))
    assert "5♠" in str(state.view(0).story)
    for seat in (1, 2, 3):
        assert "5♠" not in f"{state.view(seat)} {state.view(seat).story}"


def test_the_left_bower_follows_trumps_and_beats_the_ace():
    state = contract("7H", "AH")
    assert state.why_not("KS") == (
        "You must follow suit: hearts were led, and your J♦ is a heart while hearts are trumps."
    )
    state = play(state, "JD, 7H, 5H")
    assert state.turn == 1
    assert "J♦, the left bower" in str(state.story[-1])


def test_the_left_bower_need_not_follow_its_printed_suit():
    assert len(contract("7H", "4D, AS", by=3).moves()) == 10


def test_leading_the_left_bower_leads_trumps():
    assert texts(contract("7H", "JD", by=1)) == {"9H", "8H", "7H"}


def test_without_bowers_jacks_stay_in_their_place():
    assert texts(contract("7H", "4D, AS", by=3, bowers=False)) == {"JD"}
    assert contract("7H", "JD, AD, 4D, 4H", by=1, bowers=False).turn == 0
    assert five_hundred.trick_winner(cards("JH QH JD"), "hearts", bowers=False).code == "QH"


def test_the_order_of_trumps():
    order = cards("joker JC JS AC KC QC 10C 9C 8C 7C 6C 5C")
    assert five_hundred.arranged(five_hundred.PACK, "clubs")[:12] == order
    for place, card in enumerate(order):
        assert five_hundred.trick_winner(cards("AH") + order[place:][::-1], "clubs") == card


def test_the_plain_functions_take_text():
    assert five_hundred.suit_of("jack of diamonds", "H") == "hearts"
    assert five_hundred.rank_of("JD", "Hearts") > five_hundred.rank_of("AH", "Hearts")
    assert five_hundred.playable("JD QD 5S", "♦", "hearts") == cards("QD")
    assert five_hundred.trick_winner("5S AD joker", None, named="diamonds").code == "5S"
    assert five_hundred.arranged("5S AH JD", "hearts") == cards("JD AH 5S")
    with pytest.raises(CardkitError, match="empty trick"):
        five_hundred.trick_winner("", "hearts")


def test_every_contractor_without_trumps_is_asked_about_the_joker():
    assert texts(contract("7NT", by=1)) == {"name none"}
    assert "holds the joker" in contract("7NT", by=1).why_not("name hearts")
    assert len(contract("misere").moves()) == len(contract("open misere").moves()) == 5
    assert texts(deal("bid 7NT, pass, pass, pass, discard joker 5S 6S")) == {"name none"}


def test_a_named_joker_is_the_top_card_of_its_suit_and_nothing_more():
    state = contract("7NT", "name diamonds")
    assert texts(state.play("joker")) == {"JD"}
    assert play(state, "joker, JD, AD, 4D").turn == 0
    assert texts(play(state, "5C, KC, 7C, 6C, JD, AD, 4D")) == {"joker"}
    assert play(state, "AS, KS, 9S, 8S, 5C, KC, 7C, 6C, QS, 7H, 4D, joker").turn == 1


def test_an_unnamed_joker_is_led_with_a_suit():
    state = contract("7NT", "name none")
    assert "choose the suit" in state.why_not("joker")
    assert {"joker hearts", "joker spades", "joker clubs", "joker diamonds"} < texts(state)
    assert texts(state.play("Joker ♦")) == {"JD"}
    assert play(state, "joker diamonds, JD, AD, 4D").turn == 0


def test_an_unnamed_joker_waits_until_its_holder_cannot_follow():
    assert "must wait" in contract("7NT", "name none, 5H", by=3).why_not("joker")
    state = contract("7NT", "name none, 4D", by=3)
    assert len(state.moves()) == 10
    assert "cannot name" in state.why_not("joker hearts")
    assert play(state, "joker, JD, AD").turn == 0


def test_in_misere_the_joker_must_then_be_played():
    state = contract("misere", "name none, 4D", by=3)
    assert texts(state) == {"joker"}
    assert "in misère you must then play the joker" in state.why_not("5C")
    state = contract("misere", "name hearts, 5C, KC, 6C, JD, 4D")
    assert len(state.moves()) == 9  # named, it is only a heart


def test_misere_is_played_alone_and_ends_at_the_first_trick_taken():
    state = contract("misere", "name none, AS, KS")
    assert state.turn == 3
    state = state.play("8S")
    assert (state.scores, state.winners) == ((-250, 0, -250, 0), (1, 3))


def test_open_misere_is_shown_after_the_first_trick():
    state = contract("open misere", "name none, 5C, KC")
    assert state.view(1).open_hand == ()
    state = state.play("6C")
    assert state.view(1).open_hand == state.hands[0]
    assert "A♥" in repr(state.view(3))
    assert contract("misere", "name none, 5C, KC, 6C").view(1).open_hand == ()


def ladders(bid, named, bowers):
    """Each suit from its top card down, spelled out as a rule book would."""
    suits = {s: [r + s for r in (*"AKQJ", "10", *"987654")] for s in "SCDH"}
    if (trumps := bid[-1]) in suits:
        if bowers:
            twin = {"S": "C", "C": "S", "D": "H", "H": "D"}[trumps]
            suits[trumps].remove("J" + trumps)
            suits[twin].remove("J" + twin)
            suits[trumps][:0] = ["J" + trumps, "J" + twin]
        suits[trumps].insert(0, "joker")
    elif named != "none":
        suits[named[0].upper()].insert(0, "joker")
    return suits


@pytest.mark.parametrize("bid", ["6S", "7C", "8D", "6H", "6NT", "misere", "open misere"])
def test_random_play_agrees_with_a_referee_written_another_way(bid):
    for seed in range(30):
        rng, bowers, misere = random.Random(seed), seed % 3 > 0, "misere" in bid
        state = cardkit.new_game("500", seed=seed, bowers=bowers)
        state = play(state, f"bid 7S, bid {bid}, pass" if misere else f"pass, bid {bid}")
        state = play(state, "pass, pass")
        while state.phase != "play":
            state = state.play(last := rng.choice(state.moves()))
        suits = ladders(bid, last.detail, bowers)
        loose = not any("joker" in suit for suit in suits.values())
        seats, leader, taken = [0, 1, 2] if misere else [0, 1, 2, 3], 1, 0
        while state.hands[leader] and not (misere and taken):
            trick, led = {}, None
            for seat in seats[seats.index(leader) :] + seats[: seats.index(leader)]:
                held = {card.code for card in state.hands[seat]}
                legal = held & set(suits.get(led, ())) or held
                if loose and "joker" in legal and not led:
                    legal = held - {"joker"} | {f"joker {s}" for s in cardkit.card.Suit}
                elif loose and "joker" in legal and misere:
                    legal = {"joker"}
                assert (state.turn, texts(state)) == (seat, legal)
                assert {card for card in held if not state.why_not(card)} == legal & held
                card, _, call = (move := rng.choice(sorted(legal))).partition(" ")
                led = led or call[:1].upper() or next(s for s in suits if card in suits[s])
                state, trick[card] = state.play(move), seat
            best = ["joker"] * loose + suits.get(bid[-1], []) + suits[led]
            leader = next(trick[card] for card in best if card in trick)
            taken += leader % 2
        ours, theirs = five_hundred.settle(bid, taken)
        assert (state.is_over, state.scores) == (True, (theirs, ours, theirs, ours))
        assert state.winners == ((1, 3) if ours > 0 else (0, 2))


def ended(bid):
    state = contract(bid)
    while not state.is_over:
        state = state.play(state.moves()[0])
    return state


@pytest.mark.parametrize(
    ("made", "totals", "usual", "club"),
    [
        (True, (490, 490), (), ()),
        (True, (500, 0), (0, 2), (0, 2)),
        (True, (500, 530), (0, 2), (0, 2)),
        (True, (300, 500), (1, 3), ()),
        (False, (-490, 490), (), ()),
        (False, (0, 500), (1, 3), ()),
        (False, (-500, -100), (1, 3), (1, 3)),
    ],
)
def test_the_end_of_a_match(made, totals, usual, club):
    state = ended("6H" if made else "10S")
    assert (0 in state.winners) == made
    for on_contract, winners in ((False, usual), (True, club)):
        match = cardkit.new_match("500", seed=1, win_on_contract=on_contract)
        before = tuple(total - score for total, score in zip(totals * 2, state.scores, strict=True))
        match = match.but(scores=before).reaching(state)
        assert (match.winners, match.is_over) == (winners, bool(winners))


def test_the_first_dealer_of_a_match_is_drawn_at_random():
    assert {cardkit.new_match("500", seed=seed).hand.dealer for seed in range(30)} == {0, 1, 2, 3}


def test_the_story_explains_the_score():
    assert str(ended("6H").story[-1]).startswith("Seat 0 and Seat 2 made 6 hearts with")
    assert "at 10 each" in str(ended("10S").story[-1])


def test_the_hand_is_laid_out_with_the_bowers_among_the_trumps():
    (hand,) = (z for z in contract("7C", by=1).view(1).layout().zones if z.seat == 1)
    assert hand.cards[:4] == cards("JC JS KC QC")
    assert Card.parse("JD") in hand.cards
