import json
import re
from collections import Counter
from fractions import Fraction
from math import comb

import pytest

import cardkit
from cardkit import CardkitError
from cardkit.probability import Draw
from cardkit.room.activities import tables
from cardkit.room.panel import Panel
from cardkit.widgets import explore_deals, predict
from tests.room.phones import Phone, at_rest, until, words

SECRET = "card.rank % 5 != last.rank % 5"


def projector(room):
    return words(room.call(lambda: Panel(room).html))


def test_a_prediction_gathers_unseen_and_is_asked_again(room, phones, request):
    ana, bo, cy = phones
    guess = predict(request.node.name, "probability")
    result = guess.reveal(Fraction(3, 51), "Exact")
    activity = room.send(guess)
    for phone, typed in (ana, "37%"), (bo, "1 in 20"):
        phone.sees("Predict:")
        phone.press("commit", guess=typed)
    assert "2 of 3 students answered" in projector(room)
    assert "37%" not in projector(room) + words("".join(bo.heard + cy.heard))
    activity.do("answers")
    assert "under 20% 1 20% to under 40% 1" in projector(room)
    late = json.dumps(cy.message("commit", guess="99%"))
    activity.do("again")
    cy.write(late)  # it was aimed at the first round
    for phone in phones:
        phone.sees("Predict:")
    ana.press("commit", guess="6%")
    assert "5.88" not in "".join(ana.heard) + projector(room)
    activity.do("reveal")
    cy.sees("Exact: 5.88%")
    assert activity.rounds == [
        {"Ana": Fraction(37, 100), "Bo": Fraction(1, 20)},
        {"Ana": Fraction(6, 100)},
    ]
    assert activity.results == activity.rounds[1] and result.verdict() == "1 of 1 predicted it."


def test_numbers_with_no_bands_are_grouped_whatever_one_student_types(room, request):
    activity = room.send(predict(request.node.name))
    for n, typed in enumerate([*range(10, 30), 10**90]):
        Phone(room.url, f"S{n}").press("commit", guess=str(typed))
    activity.do("answers")
    assert "10 to under 15 5 15 to under 20 5" in projector(room)


def test_a_puzzle_keeps_its_rule_until_it_is_revealed(room, phones):
    ana, bo, cy = phones
    lab = cardkit.discover(SECRET, starter="5S", seed=987654321)
    activity = room.send(lab)
    for phone in phones:
        phone.sees("secret rule")
    for card in "2H", "7C", "3D":
        ana.press("card", card)
    assert "Not the rule" in ana.press("guess", typed="card.red")
    for action in "give_up", "again", "coach", "open":
        bo.write(json.dumps(bo.message(action, "easy")))
    bo.sees("cannot be done")
    bo.write(json.dumps(bo.message("card", "6D")))
    bo.sees("1 play")
    assert "cannot be done" in bo.press("drawer", "Hand in")
    assert "You found it" in cy.press("guess", typed="(card.rank - last.rank) % 5 != 0")
    rule = lab.record.puzzle.rule
    shown = projector(room)
    assert "1 of 3 have found it. 4 cards tried." in shown and "Play a red card. × 1" in shown
    for text in "".join(ana.heard + bo.heard), shown:
        for secret in "% 5", rule.describe()[:40], str(lab.record.puzzle), "987654321":
            assert secret not in text
    results = activity.results
    assert [right for *_, right in results["Ana"].plays] == [True, False, True]
    assert results["Cy"].solved and not results["Bo"].is_over
    ana.press("card", "4D")
    assert len(results["Ana"].plays) == 3 and not lab.plays
    activity.do("reveal")
    ana.sees(rule.describe())
    ana.sees("of your 4 cards")
    until(lambda: "The learner" in projector(room) and "Going through" not in projector(room))
    assert "2♥✓ 7♣✗ 3♦✓ 4♦✓" in projector(room)


def test_a_team_shares_its_line_and_a_student_may_deal(room, phones):
    ana, bo, cy = phones
    activity = room.send(cardkit.discover("alternate-colors"), team_size=2)
    activity.do("dealer", room.lobby.find("Cy").id)
    ana.sees("The dealer is choosing")
    cy.sees("You are the dealer")
    assert "before you share it" in cy.press("deal", typed="card.rank > 13")
    cy.press("deal", typed="card.rank > 9")
    ana.sees("With Bo.")
    ana.press("card", "KH")
    bo.sees("1 play")
    bo.press("card", "2H")
    assert {name: [p.right for p in one.plays] for name, one in activity.results.items()} == {
        "Ana": [True, False],
        "Bo": [True, False],
    }
    assert "rank > 9" not in "".join(ana.heard) + projector(room)
    with pytest.raises(CardkitError, match="cannot be done now"):
        activity.do("teams", 1)


def cards_sent(phone):
    return {int(index) for index in re.findall(r"ck-f(\d+)", "".join(phone.heard))}


def test_at_tables_each_sees_only_their_own_cards_and_bots_fill_in(room, phones, monkeypatch):
    monkeypatch.setattr(tables, "PACE", 1000)  # or a bot might pick up a card that all have seen
    activity = room.send(cardkit.play("knock-rummy", 2))
    for phone in phones:
        phone.sees("Knock Rummy")
    room.change(paused=True)
    assert sorted(Counter(activity.places.values()).values()) == [1, 2]
    for phone in phones:
        student = room.lobby.find(phone.name)
        seat, hand = activity.plan["chairs"][student.id], activity.desk_of(student).shared.hand
        own, others = ({card.index for card in hand.hands[s]} for s in (seat, 1 - seat))
        assert own <= cards_sent(phone) and not others & cards_sent(phone)
        assert str(hand.seed) not in "".join(phone.heard)
    room.change(paused=False)
    late = Phone(room.url, "Di")
    late.sees("Knock Rummy")
    assert sorted(Counter(activity.places.values()).values()) == [2, 2]
    assert "cannot be done" in late.press("all_hands") and "Hint" not in late.text + phone.text
    activity.do("finish")
    until(lambda: len(activity.results) == 4)
    best = max(activity.results, key=activity.results.get)
    assert re.search(rf"2 of 2 tables finished.* 1 {best} ", projector(room))


@pytest.mark.parametrize(("game", "size", "tables"), [("five-hundred", 4, 2), ("karma", 2, 3)])
def test_a_match_is_seated_evenly_and_played_to_its_standings(room, game, size, tables):
    five = [Phone(room.url, f"S{n}") for n in range(5)]
    options = {"match": True, "deals": 2} if game == "karma" else {}
    activity = room.send(cardkit.play(game, size, **options))
    sizes = Counter(activity.places.values()).values()
    assert len(sizes) == tables and max(sizes) - min(sizes) == 1
    activity.do("finish")
    for phone in five:
        phone.sees("match is over" if options else "hand is over")
    assert len(activity.results) == 5 and not activity.trouble


def test_a_bot_stands_in_for_someone_who_has_left(room, monkeypatch):
    monkeypatch.setattr(tables, "PATIENCE", 0.1)
    monkeypatch.setattr(tables, "PACE", 0)
    both = Phone(room.url, "Ana"), Phone(room.url, "Bo")
    room.send(cardkit.play("knock-rummy", 2))
    leaver = until(lambda: [phone for phone in both if "Your turn" in phone.text])[0]
    leaver.hang_up()
    stayer = next(phone for phone in both if phone is not leaver)
    until(lambda: re.search(f"{leaver.name} (discarded|knocked)", stayer.text))


def test_the_absent_are_not_seated_the_idle_are_nudged_and_the_late_play_for_themselves(
    room, phones
):
    phones.pop().hang_up()
    until(lambda: not room.lobby.find("Cy").lines)
    activity = room.send(cardkit.play("karma", 2))
    idler = until(lambda: [phone for phone in phones if "Your turn" in phone.text])[0]
    (desk,) = activity.desks.values()
    aimed = f"1 {desk.shared.stamp}"
    for _ in range(2):
        activity.do("nudge", aimed)
    at_rest(room)
    assert "with a bot's help" in room.students[idler.name][1]
    assert len(desk.shared.hand.history) == 1
    activity.do("finish")
    Phone(room.url, "Di").sees("Karma")
    until(lambda: activity.results)
    assert set(activity.results) == {"Ana", "Bo"}


def test_a_late_student_is_not_credited_with_a_bots_moves_alone(room, monkeypatch):
    monkeypatch.setattr(tables, "PACE", 0)
    ana = Phone(room.url, "Ana")
    activity = room.send(cardkit.play("knock-rummy", 2, dealer=0, seed=1))
    ana.sees("Your turn")  # so the bot in the other seat has moved
    (desk,) = activity.desks.values()
    assert desk.shared.hand.history
    Phone(room.url, "Bo").sees("Knock Rummy")
    assert room.students == {
        "Ana": {1: "Table 1: playing"},
        "Bo": {1: "Table 1: playing, with a bot's help"},
    }


def test_a_dealers_rule_outlasts_a_change_of_teams(room, phones):
    activity = room.send(cardkit.discover("only-red"))
    activity.do("dealer", "Cy")
    phones[2].sees("You are the dealer")
    phones[2].press("deal", typed="card.rank > 9")
    activity.do("teams", 2)
    phones[0].sees("With Bo.")
    phones[0].press("card", "KS")
    assert activity.results["Bo"].plays[0].right


def test_a_dealer_who_is_removed_leaves_the_teachers_rule(room, phones):
    room.send(cardkit.discover("easy")).do("dealer", "Cy")
    phones[0].sees("The dealer is choosing")
    room.remove("Cy")
    phones[0].sees("Find the secret rule")


def test_grab_or_look_is_chosen_by_all_at_once(room, phones):
    activity = room.send(cardkit.play("gingerbread", 3))
    first = until(lambda: [phone for phone in phones if "draw" in phone.buttons("move")])[0]
    first.press("move", "draw")
    first.press("move", "shout")
    one, two = (phone for phone in phones if phone is not first)
    until(lambda: "grab" in one.buttons("move") and "grab" in two.buttons("move"))
    aimed = json.dumps(one.message("move", "look"))
    two.press("move", "grab")
    assert not two.buttons("move") and "grabbed" not in one.text
    one.write(aimed)
    table = activity.desks["1"].shared
    until(lambda: len(table.hand.history) == 4)
    seats = [position.hand.turn for position in table.positions[2:4]]
    chosen = dict(zip(seats, map(str, table.hand.history[2:]), strict=True))
    names = table.seating.given_names
    assert {names[seat]: move for seat, move in chosen.items()} == {
        one.name: "look",
        two.name: "grab",
    }


def test_at_eleusis_express_a_wrong_guess_tells_nothing_of_the_rule(room, phones):
    table = cardkit.play("eleusis-express", 4, rule=SECRET)
    activity = room.send(table)

    def mover():
        return until(lambda: [phone for phone in phones if "Your turn" in phone.text])[0]

    while 'data-do="rule"' not in (phone := mover()).html:
        phone.press("card", phone.buttons("card")[0])
    assert "ck-notice" in phone.press("rule", typed="card.colr") + phone.html
    phone.press("rule", typed="card.red")
    sent = "".join(text for each in phones for text in each.heard) + projector(room)
    seed = activity.desks["1"].shared.hand.seed
    for secret in "% 5", table.state.rule.describe()[:40], str(seed):
        assert secret not in sent
    while 'data-do="rule"' not in (phone := mover()).html:
        phone.press("card", phone.buttons("card")[0])
    assert table.state.rule.describe() in phone.press("rule", typed=SECRET)
    assert max(activity.results, key=activity.results.get) == phone.name


def test_a_sample_grows_beside_the_exact_chances(room, phones):
    ana, bo, _ = phones
    activity = room.send(explore_deals(Draw(5), "hearts"))
    ana.sees("Each deal of yours")
    ana.press("deal", 1)
    hearts = ana.html.count('of hearts"')
    bo.sees("Each deal of yours")
    bo.press("deal", 10)
    assert activity.results["Ana"] == [hearts] and len(activity.results["Bo"]) == 10
    assert "11 deals, by 2 students" in projector(room)
    assert f"{comb(39, 5) / comb(52, 5):.1%}" in projector(room)


def test_what_cannot_be_sent(room):
    with pytest.raises(CardkitError, match="cannot be sent"):
        room.send(cardkit.referee())
    with pytest.raises(CardkitError, match="must be text"):
        room.send(cardkit.discover(lambda line, card: card.rank > 7))


def test_widgets_offer_to_send_only_while_a_room_is_open(new_room):
    lab, room = cardkit.discover("easy"), new_room()
    assert "Send to the class" not in lab.html and room.sent(lab) is None
    room.open("127.0.0.1", 0)
    assert "Send to the class" in lab.html and "Send to the class" not in cardkit.referee().html
    for _ in range(2):
        lab._receive(lab, {"do": "class:send"}, [])
    assert room.activities == [room.sent(lab)]
    Phone(room.url, "Ana").press("card", "9H")
    until(lambda: "1 card tried" in lab.html)  # the panel is now under it
    lab._receive(lab, {"do": "class:reveal"}, [])
    assert "The secret rule:" in lab.html and not lab.record.is_over
    room.close()
    assert "Send to the class" not in lab.html
