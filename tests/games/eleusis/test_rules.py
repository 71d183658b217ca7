from fractions import Fraction

import pytest

import cardkit
from cardkit import CardkitError, IllegalMove, cards, conformance
from cardkit.games import eleusis

TestSheet = conformance.suite("eleusis", max_turns=300)
TestTable = conformance.suite("eleusis", allow_pass=True, max_turns=90, rule="alternate-colors")


def deal(*hands, rule="parity-and-color", starter="10D", players=4, **options):
    return cardkit.new_game(
        "eleusis", players, rule=rule, starter=starter, hands=hands, seed=1, **options
    )


def anything(line, card):
    return True


def test_the_sheets_example():
    state = deal("JH", "6S", "5C").play("JH").play("6S")
    assert state.line == cards("10D JH 6S")
    state = state.play("5C")
    assert state.line == cards("10D")
    assert sorted(state.face_up[2]) == sorted(cards("JH 6S 5C"))
    assert state.view(0).counts == (16, 16, 19, 0)
    assert [verdict.right for verdict in state.evidence] == [True, True, False]


@pytest.mark.parametrize(
    ("counts", "scores"),
    [
        ([2, 3, 9], (8, -2, -14, 8)),
        ([2, 2, 5], (Fraction(3, 2), Fraction(3, 2), -6, 3)),
        ([4, 4], (0, 0, 0)),
    ],
)
def test_settling(counts, scores):
    assert eleusis.settle(counts) == scores


@pytest.mark.parametrize("counts", [[], [-1, 2], [1.5, 2], ["many"]])
def test_settling_refuses_what_is_no_count(counts):
    with pytest.raises(CardkitError, match="count"):
        eleusis.settle(counts)


@pytest.mark.parametrize("players", range(3, 9))
def test_the_dealer_holds_nothing_and_takes_no_turn(players):
    state = deal(players=players, dealer=1, rule=anything)
    sizes = [len(state.hands[(2 + i) % players]) for i in range(players - 1)]
    assert state.hands[1] == ()
    assert sum(sizes) == 51
    assert sizes == sorted(sizes, reverse=True) and sizes[0] - sizes[-1] <= 1
    turns = []
    for _ in range(players):
        turns.append(state.turn)
        state = state.play(state.moves()[0])
    assert turns == [*range(2, players), 0, 2]


def test_a_string_is_judged_in_order_and_gets_one_verdict():
    state = deal("JH 6S 5C")
    assert state.play("JH 6S").line == cards("10D JH 6S")
    for wrong in ("6S JH", "JH 6S 5C"):
        after = state.play(wrong)
        assert after.line == cards("10D")
        assert after.face_up[0] == cards(wrong)
        assert len(after.hands[0]) == 17


def test_face_up_cards_can_be_played_again():
    state = deal("JH", "2C", players=3).play("JH").play("2C")
    state = state.play(next(card for card in state.hands[0] if card.suit != "hearts")).play("JH")
    assert state.line == cards("10D JH")
    assert state.face_up[1] == cards("2C")


def test_moves_and_refusals_do_not_betray_the_rule():
    one, other = deal("JH 5C"), deal("JH 5C", rule="alternate-colors")
    assert one.moves() == other.moves()
    assert one.why_not("5C") is None
    assert one.view(0) == other.view(0)


def test_going_out_ends_the_hand_and_shows_the_rule():
    state = deal(rule="card.rank > 0")
    assert state.view(1).rule is None
    state = state.play(state.hands[0])
    assert (state.is_over, state.winners, state.scores) == (True, (0,), (34, -34, -34, 34))
    assert state.view(1).rule.text == "card.rank > 0"


def test_a_hand_is_blocked_when_nobody_holds_a_card_that_fits():
    state = deal("KH", rule=lambda line, card: card.rank > line[-1].rank).play("KH")
    assert (state.winners, state.scores) == ((0,), (2, -2, -2, 2))
    assert any("Blocked" in str(event) for event in state.view(1).story)


def test_a_hand_can_be_blocked_as_it_is_dealt():
    assert deal(rule=lambda line, card: False).winners == (0, 1, 2)
    assert cardkit.new_match("eleusis", rule=lambda line, card: False).is_over


def test_passing():
    with pytest.raises(IllegalMove, match="allow_pass=True"):
        deal().play("pass")
    state = deal("", "", "JH", allow_pass=True).play("pass").play("pass")
    assert state.play("pass").is_over
    assert not state.play("JH").play("pass").play("pass").is_over


def test_max_turns_stops_the_hand_and_says_so():
    state = deal("JH", "6S", max_turns=2).play("JH").play("6S")
    assert state.scores == (Fraction(1, 2), Fraction(1, 2), -2, 1)
    assert state.ran_out_of_turns and "reached the limit of" in str(state.story)


def test_the_deal_moves_left_until_everyone_has_dealt():
    match = cardkit.new_match("eleusis", 3, rule=anything, seed=1)
    dealers = []
    while not match.is_over:
        dealers.append(match.hand.dealer)
        match = match.play(match.view(match.turn).hand)
    assert dealers == [2, 0, 1]
    assert match.scores == (0, 0, 0)  # each won 25, lost 50 and dealt for 25
    assert match.winners == (0, 1, 2)


@pytest.mark.parametrize("answer", [lambda: 1 / 0, lambda: None, lambda: "yes"])
def test_a_broken_rule_is_reported_with_the_line_and_the_card(answer):
    def rule(line, card):
        return answer() if len(line) == 2 and card.code == "6S" else True

    state = deal("2C JH 6S", rule=rule)
    with pytest.raises(CardkitError, match=r"(?s)(?=.*10♦.*J♥)(?=.*6♠)"):
        state.play("JH 6S")


def test_a_rule_that_is_a_function_cannot_be_saved(tmp_path):
    with pytest.raises(CardkitError, match="Write the rule as text"):
        cardkit.save(deal(rule=anything), tmp_path / "game.json")
    assert list(tmp_path.iterdir()) == []


def test_a_saved_game_does_not_show_its_rule(tmp_path):
    cardkit.save(deal(rule="card.suit != last.suit and card.rank != 7"), tmp_path / "game.json")
    assert "suit" not in (tmp_path / "game.json").read_text(encoding="utf-8")
