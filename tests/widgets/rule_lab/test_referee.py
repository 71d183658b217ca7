from html import unescape
from pathlib import Path

import pytest

import cardkit
from cardkit import CardkitError, cards
from cardkit.induction import Rule
from cardkit.screens.lab.referee_viewer import RefereeViewer
from cardkit.screens.viewer import Role

SAMPLE = Path(__file__).parents[2] / "samples" / "lab-referee-1.json"


@pytest.fixture
def game():
    game = cardkit.referee("alternate-colors", "Owls, Foxes")
    for laid in ("5S", "9H 2C", "4H 4D", "kd"):
        game.act("card", laid)
    return game


def test_teams_take_turns_and_a_string_gets_one_verdict(game):
    assert [play.right for play in game.plays] == [True, False, True]
    assert game.shared.now.line == cards("5S 9H 2C KD")
    assert game.scores == {"Owls": 3, "Foxes": 0}
    assert "Foxes to play" in game.html


def test_undo_gives_back_the_points_and_the_turn(game):
    game.act("undo")
    assert game.scores == {"Owls": 2, "Foxes": 0} and "Owls to play" in game.html


def test_guesses_are_scored_and_only_the_right_one_shows_the_rule(game):
    secret = Rule("alternate-colors")
    game.act("guess", typed="card.red")
    for name in ("A team guesses", "Teams", "End the game"):
        game.act("drawer", name)
        assert secret.describe() not in game.html + game.still() + repr(game)
    assert secret.text not in game.shared.saved_text() and game.rule is None
    game.act("team", 1)
    game.act("guess", test0=secret.text)
    assert game.scores == {"Owls": 3, "Foxes": -2 + 5}
    assert secret.describe() in game.html and "Top score: Owls and Foxes" in game.html


def test_a_dead_end_asks_for_a_new_starter():
    game = cardkit.referee("card.rank > last.rank", 1, starter="5S")
    assert game.play("KH") and "Turn up a starter" in game.html
    with pytest.raises(CardkitError, match="another starter"):
        game.play("KS")
    assert (game.play("2C"), game.play("3C"), game.scores) == (None, True, {"Team 1": 2})


def test_names_stay_text(game):
    game.act("teams", teams='<img src=x>\r\nO\'Hara, "Inc"\r\n')
    game.act("card", "2S")
    assert "<img src=x" not in game.html + game.still()
    assert 'O\'Hara, "Inc" played 2♠' in unescape(game.html)


@pytest.mark.parametrize("teams", [0, 13, 10**12, 2.5, ["a", "A"], ["x" * 41], ""])
def test_bad_teams_are_refused(teams):
    with pytest.raises(CardkitError, match="team"):
        cardkit.referee("easy", teams)


@pytest.mark.parametrize("laid", ["", "1X", "joker", "2S " * 14])
def test_a_bad_entry_changes_nothing(game, laid):
    game.act("card", laid)
    assert game.notice and game.error is None
    assert len(game.plays) == 3 and game.turn == 1


def test_a_restarted_kernel_resumes_with_the_same_secret():
    first = cardkit.referee("hard", 3)
    for laid in ("5S", "9H", "2C", "2D"):
        first.act("card", laid)
    again = cardkit.referee("hard", 3)
    again.act("resume", "yes")
    for game in (first, again):
        game.act("show")
    assert (again.plays, again.scores, again.rule) == (first.plays, first.scores, first.rule)


def test_the_sample_of_version_1_opens_and_a_damaged_one_changes_nothing():
    game, text = cardkit.referee(), SAMPLE.read_text(encoding="utf-8")
    game.shared.restore(text)
    for damaged in (text[:-9], text.replace('"play", 0', '"play", 7'), "null", "[" * 10**5):
        with pytest.raises(CardkitError, match="cannot be resumed"):
            game.shared.restore(damaged)
    assert game.scores == {"Owls": 0, "Foxes": -2}


def test_a_guess_that_only_a_search_accepts_says_so():
    game = cardkit.referee(lambda line, card: card.color == "red", 2, starter="5S")
    game.act("guess", typed="card.red")
    assert game.scores["Team 1"] == 5 and "not a proof" in game.html


def test_a_typed_number_is_a_number_of_teams():
    assert cardkit.referee("easy", " 3").teams == ("Team 1", "Team 2", "Team 3")


def test_the_teacher_alone_can_see_the_rule_while_the_game_goes_on():
    game, text = cardkit.referee("card.rank % 3 == 0", starter="5S"), "card.rank % 3"
    team = RefereeViewer(game.shared, Role.PLAYER)
    game.act("drawer", "See the rule")
    assert text not in game.html
    game.act("peek")
    team.act("drawer", "See the rule")
    team.act("peek")
    assert text in game.html and text not in team.html and game.rule is None
    game.play("3H")
    assert text not in game.html


@pytest.mark.parametrize(
    ("screen", "tab", "reveal"),
    [
        (cardkit.referee, "See the rule", ["peek"]),
        (cardkit.discover, "More", ["give_up", "drawer"]),
        (cardkit.be_dealer, "Show me a card", ["drawer"]),
    ],
)
def test_an_unplayable_rule_is_warned_of_only_where_it_is_shown(screen, tab, reveal):
    game = screen("card.rank > last.rank + 6")
    game.act("drawer", tab)
    assert "Check this puzzle" not in game.html
    for do in reveal:
        game.act(do, "My rule" if screen is cardkit.be_dealer else tab)
    assert "Check this puzzle" in game.html
