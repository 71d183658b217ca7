from pathlib import Path

import pytest
from ipywidgets.widgets.widget import _instances

import cardkit
from cardkit import CardkitError, cards
from cardkit.engine import Button


def sit(**more):
    usual = {"rule": "alternate-colors", "starter": "10D", "hands": ["AS 2H", "KH"], "seed": 1}
    return cardkit.play("eleusis", **{"seats": ["person", "random", "random"]} | usual | more)


def spot(table, text):
    (card,) = cards(text)
    zones = enumerate(table.viewer.layout().zones)
    return next(f"{i} {zone.cards.index(card)}" for i, zone in zones if card in zone.cards)


def test_a_click_plays_a_card_and_undo_takes_back_the_bots_moves_too():
    table = sit()
    start = table.state
    table.act("card", spot(table, "AS"))
    assert table.state.line == cards("10D AS")
    table.act("bot")
    table.act("bot")
    after = table.state
    assert len(after.history) == 3
    table.act("undo")
    assert table.state == start
    for action in (("card", spot(table, "AS")), ("bot",), ("bot",)):
        table.act(*action)
    assert table.state == after


def test_selected_cards_play_as_a_string_in_the_order_chosen():
    table = sit()
    table.act("several")
    for card in ("2H", "AS", "2H", "2H"):
        table.act("card", spot(table, card))
    table.act("move", "{}")
    assert table.state.line == cards("10D AS 2H")


def test_a_click_aimed_at_an_earlier_position_is_dropped():
    table = sit(seats=["person"] * 3)
    stale = {"do": "move", "with": "pass", "stamp": table.viewer.stamp}
    table.viewer.receive(stale)
    table.act("uncover")
    table.viewer.receive(stale)
    table.viewer.receive(stale | {"stamp": table.viewer.stamp, "repeat": True})
    assert len(table.state.history) == 1


def test_a_click_out_of_turn_or_while_looking_back_says_why():
    table = sit()
    table.act("move", "pass")
    table.act("card", spot(table, "AS"))
    assert table.notice == "Wait: it is Bot 1's turn."
    table.act("step", -1)
    table.act("card", spot(table, "AS"))
    assert "looking back" in table.html
    assert len(table.state.history) == 1


def test_the_cover_hides_both_peoples_cards():
    table = sit(seats=["person", "person"], names=["Ana", "<b>Bo</b>"])
    table.act("move", "pass")
    assert "Pass the laptop to &lt;b&gt;Bo&lt;/b&gt;" in table.html
    assert not any(word in table.html for word in ("ck-card", "A♠", "K♥", "<b>Bo"))
    table.act("uncover")
    assert "king of hearts" in table.html and "ace of spades" not in table.html


def test_show_all_hands():
    table = sit()
    assert "king of hearts" not in table.html
    table.act("all_hands")
    assert "king of hearts" in table.html


def test_the_rule_is_shown_only_at_the_end():
    table = sit()
    rule = table.state.rule.describe()
    assert rule not in table.html
    table.act("finish")
    assert table.state.is_over and rule in table.html


def test_a_match_waits_on_each_result():
    table = sit(match=True, max_turns=3, deals=2)
    table.act("finish")
    assert "Next hand" in table.html and "Totals: " in table.html and " for you, " in table.html
    table.act("next")
    table.act("finish")
    table.act("drawer", "Scores")
    assert table.state.is_over and "won the match" in table.html and "Total<" in table.html


def test_options_deal_again_and_a_bad_one_changes_nothing():
    table = sit()
    start = table.state
    table.act("options", players="5", max_turns="lots")
    assert "stopped and scored” must be" in table.html and table.state == start
    table.act("options", players="5", allow_pass=False, rule="", seed="7", **{"seat 0": "person"})
    wanted = cardkit.new_game("eleusis", 5, rule="alternate-colors", seed=7)
    assert (table.state.hands, table.state.options) == (wanted.hands, wanted.options)


def test_a_new_deal_draws_a_new_rule_unless_one_was_named():
    drawn, named = cardkit.play("eleusis"), sit()
    rules = set()
    for _ in range(12):
        drawn.act("deal")
        rules.add(drawn.state.rule)
    named.act("deal")
    assert len(rules) > 1
    assert named.state.rule == sit().state.rule


def test_a_failing_bot_is_shown_and_tests_can_see_it():
    table = sit(seats=["person", lambda view, rng: 1 / 0])
    table.act("move", "pass")
    table.act("bot")
    assert isinstance(table.error, ZeroDivisionError) and "ZeroDivisionError" in table.html


def test_a_game_in_progress_can_be_stepped_back_through():
    state = sit().state.play("AS").play("KH")
    table = cardkit.play(state)
    table.act("step", -1)
    assert (table.viewer.position.hand.line, table.state) == (cards("10D AS"), state)


def test_an_unfinished_game_is_offered_to_the_next_table():
    first = sit()
    assert not Path("saved").exists()
    first.act("card", spot(first, "AS"))
    second = sit()
    second.act("resume", "yes")
    assert second.state == first.state
    second.act("finish")
    assert "Resume" not in sit().html


def test_a_folder_that_cannot_be_written_to_is_reported_and_play_goes_on():
    Path("saved").write_text("in the way", encoding="utf-8")
    table = sit()
    table.act("card", spot(table, "AS"))
    assert "not being saved" in table.html and table.state.line == cards("10D AS")


def test_no_widgets_are_made_over_200_moves():
    table = sit(seats=["random"] * 4, allow_pass=False, max_turns=200)
    before = len(_instances)
    for _ in range(200):
        table.act("bot")
    assert (len(table.state.history), len(_instances)) == (200, before)


def test_viewers_with_no_kernel_get_a_picture():
    data, _ = sit()._repr_mimebundle_()
    assert "<img alt=" in data["text/html"] and "K♥" not in data["text/html"]


@pytest.mark.parametrize(
    ("asked", "says"),
    [
        ({"seats": ["persn"]}, "Did you mean 'person'"),
        ({"seats": "person"}, "seats is a list"),
        ({"names": "Ana"}, "names is a list"),
    ],
)
def test_bad_seating_is_explained(asked, says):
    with pytest.raises(CardkitError, match=says):
        sit(**asked)


def test_people_who_share_a_screen_get_a_cover_after_each_deal():
    table = cardkit.play("500", seed=1, match=True, dealer=3, seats=["person", "person"])
    for deal in ("next", "deal", None):
        assert "Pass the laptop" in table.html and "ck-card" not in table.html
        table.act("uncover")
        assert "ck-card" in table.html
        table.act("finish")
        if deal:
            table.act(deal)


def test_a_sealed_choice_is_not_left_on_a_shared_screen():
    seats = ["honest", "person", "honest", "person"]
    table = cardkit.play("gingerbread", 4, seed=1, deck="joker", seats=seats)
    for action in (("uncover",), ("bot",), ("bot",), ("uncover",), ("move", "grab")):
        table.act(*action)
    assert (str(table.state.history[-1]), table.state.turn) == ("grab", 0)
    assert "shouted" in table.html and "chose to grab" not in table.html


def test_a_person_who_deals_eleusis_is_told_that_they_have_no_turns():
    table = cardkit.play("eleusis", 3, seed=1, match=True, max_turns=2)
    assert "deal 1" in table.html and "New deal" not in table.html
    table.act("move", "pass")
    assert "You have no turns" not in table.html
    table.act("finish")
    table.act("next")
    assert "deal 2" in table.html and "You have no turns" in table.html


def test_a_joker_that_may_be_led_is_not_dimmed():
    table = cardkit.play("500", seed=1, hands=["joker 5S 6S 7S"])
    for move in ("bid 6NT", "pass", "pass", "pass", "discard 5S 6S 7S", "name none"):
        table.move(move)
    assert "Joker as ♥" in table.html and "cannot be played now" not in table.html


def test_a_resumed_game_gives_no_persons_seat_to_a_bot():
    def first(view, rng):
        return view.moves()[0]

    table = cardkit.play("karma", 3, seats=["person", "person", first], names=["Ana", "Bo"])
    table.act("uncover")
    table.act("move", "ready")
    later = cardkit.play("karma", 4, seats=["person", "random", first])
    later.act("reopen", table.shared.file.stamp)
    assert later.state == table.state
    assert "Pass the laptop to Bo" in later.html
    assert later.shared.seating.players == ["person", "person", first]


def test_a_button_at_a_seat_takes_the_card_that_was_selected(monkeypatch):
    view = type(sit().state.view(0))
    usual, offer = view.layout, {"buttons": [Button("Show Seat 1", "{}", seat=1)], "click": ""}
    monkeypatch.setattr(view, "layout", lambda self: usual(self)._replace(**offer, select=1))
    table = sit()
    (box,) = [part for part in table.html.split('class="ck-seat') if "Show Bot 1" in part]
    assert 'aria-label="Bot 1"' in box and 'aria-disabled="true"' in box
    table.act("card", spot(table, "AS"))
    assert 'aria-disabled="true"' not in table.html
    table.act("move", "{}")
    assert table.state.line == cards("10D AS") and "Show Bot 1" not in table.html
