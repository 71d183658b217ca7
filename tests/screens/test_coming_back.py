"""Which game a cell offers, and that it holds every change."""

import json
import os
from html import unescape
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

import cardkit
from cardkit.engine.saving import as_json
from cardkit.induction import Rule
from cardkit.screens import game_files
from cardkit.widgets import cells

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture(autouse=True)
def each_save_is_a_minute_after_the_last(monkeypatch):
    write, clock = game_files.files.write, count(1_770_000_000, 60)

    def dated(path, text):
        write(path, text)
        os.utime(path, (now := next(clock), now))

    monkeypatch.setattr(game_files.files, "write", dated)


def sit(**more):
    return cardkit.play("knock-rummy", **{"players": 2, "seats": ["person", "person"]} | more)


def click(table, moves=1):
    for _ in range(moves):
        table.act("uncover")
        table.act("move", table.state.moves()[0])
        assert not table.notice
    return table


def resumed(widget):
    assert "Resume it" in widget.html
    widget.act("resume", "yes")
    assert not widget.notice
    return widget


def listed(widget):
    widget.act("uncover")
    widget.act("drawer", "Saved games")
    return [
        game.file.stamp for game in widget.shared.other_games() if game.file.stamp in widget.html
    ]


@pytest.mark.parametrize(
    "other",
    [
        {"players": 3},
        {"seed": 4},
        {"match": True},
        {"names": ["Ana"]},
        {"seats": ["person"]},
        {"hands": ["AS"]},
        {"max_turns": 9},
    ],
    ids=str,
)
def test_a_game_from_another_set_up_is_listed_and_not_offered(other):
    first = click(sit())
    later = sit(**other)
    assert "Resume" not in later.html and listed(later) == [first.shared.file.stamp]
    later.act("reopen", first.shared.file.stamp)
    assert later.state == first.state


def test_a_state_is_a_set_up():
    def lesson(seed):
        return cardkit.play(cardkit.new_game("karma", 2, seed=seed))

    first = click(lesson(58))
    assert "Resume" not in lesson(59).html and resumed(lesson(58)).state == first.state


def test_the_offer_says_who_how_far_and_when():
    table = click(sit(match=True, names=["Ana", "<b>"]), 4)
    whose = ["Ana", "&lt;b&gt;"][table.state.turn]
    page = sit(match=True, names=["Ana", "<b>"]).html.replace("&#x27;", "'")
    assert f"Ana and &lt;b&gt;: deal 1 of a match, 4 moves made. {whose}'s turn." in page
    assert "Saved, Feb 0" in page


def test_stray_moves_code_and_finished_games_do_not_hide_a_match():
    match = click(sit(match=True), 5)
    for _ in range(3):
        stray = click(sit(match=True))
        by_code = sit(match=True)
        for _ in range(6):
            by_code.move(by_code.state.moves()[0])
    assert [game.file.stamp for game in sit(match=True).shared.offers] == [
        each.shared.file.stamp for each in (match, stray)
    ]
    finished = click(sit(match=True), 3)
    while not finished.state.is_over:
        finished.act("finish")
        finished.act("next")
    table = sit(match=True)
    assert len(listed(table)) == 7
    assert resumed(table).state == match.state


def test_a_resumed_game_keeps_its_one_file_and_is_not_offered_once_it_ends():
    click(sit(), 2)
    click(resumed(sit()), 2).act("finish")
    assert len(list(Path("saved").iterdir())) == 1 and "Resume" not in sit().html


def test_a_game_that_goes_on_in_two_places_is_kept_twice():
    first = click(sit(), 4)
    second = click(resumed(sit()), 3)
    click(first)
    assert {cardkit.load(path) == first.state for path in Path("saved").iterdir()} == {True, False}
    assert cardkit.load(second.shared.file.path) == second.state


def test_a_game_saved_before_set_ups_were_named_is_in_the_list():
    game = cardkit.new_game("knock-rummy", 3, seed=1).play("draw")
    game_files.files.write("saved/knock-rummy.20250101-120000-abcdef.json", as_json(game))
    table = sit()
    table.act("reopen", *listed(table))
    assert table.state == game


def test_a_move_from_python_is_saved_unless_a_program_runs_the_notebook(monkeypatch):
    table = sit()
    table.move("draw")
    assert resumed(sit()).state == table.state
    batch = SimpleNamespace(parent_header={"content": {"allow_stdin": False}})
    monkeypatch.setattr(cells, "get_ipython", lambda: batch)
    cardkit.discover().play("9H")
    assert not list(Path("saved").glob("lab*"))


def test_bots_that_open_a_game_do_not_save_it():
    table = sit(seats=["random", "person"])
    table.act("bot")
    assert table.state.history and not Path("saved").exists()


@pytest.mark.parametrize(
    ("cell", "play"),
    [
        (lambda: cardkit.referee("only-red", starter="5S"), ("card", "9H")),
        (cardkit.be_dealer, ("answer", "right")),
        (lambda: sit(seed=1, seats=["person"]), ("move", "draw")),
    ],
)
def test_an_undone_first_play_does_not_come_back(cell, play):
    game = cell()
    game.act(*play)
    assert "Resume it" in cell().html
    game.act("undo")
    assert "Resume" not in cell().html


@pytest.mark.parametrize(
    ("change", "kept"),
    [
        (lambda game: game.act("teams", teams="Ants, Bees"), lambda game: game.teams),
        (lambda game: game.act("card", "5S"), lambda game: game.shared.now.line),
        (lambda game: game.act("team", 2), lambda game: game.turn),
    ],
)
def test_the_referee_saves_what_comes_before_a_play(change, kept):
    game = cardkit.referee("only-red", 3)
    before = kept(game)
    change(game)
    assert kept(resumed(cardkit.referee("only-red", 3))) == kept(game) != before


def test_other_teams_are_not_offered_a_round():
    cardkit.referee("only-red", "Owls, Bats", starter="5S").act("card", "9H")
    assert "Resume" not in cardkit.referee("only-red", "Ants, Bees", starter="5S").html
    offer = cardkit.referee("only-red", ["Owls", "Bats"], starter="5S").html
    assert "Owls and Bats: 1 play made. Bats to play." in offer


def test_the_referees_second_format_holds_the_turn():
    game, text = cardkit.referee(), (SAMPLES / "lab-referee-2.json").read_text(encoding="utf-8")
    game.shared.restore(text)
    assert (game.turn, game.scores) == (2, {"Owls": 2, "Foxes": 0, "Bats": 0})
    assert json.loads(game.shared.saved_text()) == json.loads(text)


def test_a_round_by_a_function_is_not_replayed_by_another_rule():
    first = cardkit.referee(lambda line, card: card.rank > 5, starter="5S")
    first.act("card", "9C")
    game = cardkit.referee("only-red")
    game.act("reopen", first.shared.file.stamp)
    assert "Python function" in game.notice and not game.plays


def test_a_written_rule_and_a_name_are_saved_before_any_play():
    cardkit.be_dealer().act("write", typed="card.red")
    assert resumed(cardkit.be_dealer()).rule == Rule("card.red")
    cardkit.discover("easy").act("sign", "Ana")
    assert resumed(cardkit.discover("easy")).record.name == "Ana"


def call_rightly(lab, times):
    for _ in range(times):
        line, card, _ = lab.shared.questions[0]
        lab.act("call", "right" if card.color != line[-1].color else "wrong")


def test_a_test_goes_on_where_it_was_but_not_after_a_miss():
    def lab():
        return cardkit.discover("alternate-colors", starter="5S")

    first = lab()
    first.act("card", "9H")
    first.act("test")
    call_rightly(first, 3)
    again = resumed(lab())
    assert len(again.shared.questions) == 5 and again.shared.questions == first.shared.questions
    again.act("call", "wrong" if again.shared.questions[0].right else "right")
    later = resumed(lab())
    assert not later.shared.questions
    later.act("test")
    last = resumed(lab())
    call_rightly(last, 8)
    assert last.solved


def test_a_resumed_puzzle_is_the_cells_own_if_the_cell_draws_its_rule():
    first = cardkit.discover("easy")
    first.act("card", "9H")
    while (again := cardkit.discover("easy")).record.puzzle.rule == first.record.puzzle.rule:
        pass
    assert resumed(again).original.plays == first.plays
    again.act("again", "hard")
    assert again.original.plays == first.plays and not again.plays


def test_a_solved_puzzle_can_still_be_handed_in_and_hides_no_other():
    def lab():
        return cardkit.discover("only-red", starter="5S")

    lab().act("card", "9H")
    lab().act("guess", typed="card.red")
    offer = unescape(lab().html)
    assert 0 < offer.index("Not solved yet, after 1 play") < offer.index("Solved after 0 plays")


def test_coming_back_to_the_first_puzzle_goes_on_in_its_file():
    lab = cardkit.discover("only-red", starter="5S")
    lab.act("card", "9H")
    lab.act("again", "easy")
    lab.shared.back_to_original()
    lab.act("card", "2C")
    assert len(list(Path("saved").iterdir())) == 2


@pytest.mark.parametrize(
    "deal", [lambda t: t.act("deal"), lambda t: t.act("options", players="3", seed="1")]
)
def test_a_new_deal_can_be_undone_even_if_pressed_twice(deal):
    table = click(sit(names=["Ana", "Bo"]), 3)
    game = table.state
    deal(table)
    deal(table)
    assert table.state != game and len(list(Path("saved").iterdir())) == 2
    table.act("undo")
    assert (table.state, table.viewer.names()) == (game, ["Ana", "Bo"])
    assert "Pass the laptop" in table.html
    assert [cardkit.load(path) for path in Path("saved").iterdir()] == [game]
    table.act("undo")
    assert len(table.state.history) == 2
