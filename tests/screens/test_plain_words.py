"""Whatever a player clicks, the table answers in words, and never in Python or in typed moves."""

import re
from html import unescape

import pytest

import cardkit
from cardkit.screens.table.shared_table import SharedTable
from cardkit.screens.table.table_viewer import TableViewer

CODE = re.compile(r"\w_\w|\w=\w|(?<!\w)'\w[^']*'|Hint: (?:trade|turn|name|bid) \w+\.")
GAMES = {
    "eleusis": {"rule": "only-red", "max_turns": 2, "players": 8},
    "karma": {"players": 2, "max_turns": 6},
    "knock-rummy": {"max_turns": 2},
    "gingerbread": {"players": 3, "deck": "KS QS JS 2H 3H 4H joker"},
    "five-hundred": {"hands": ["joker 5S 6S 7S"]},
}
NO_TRUMPS = ("bid 6NT", "pass", "pass", "pass", "discard 5S 6S 7S", "name none")


def words(viewer):
    return unescape(re.sub("<[^>]*>", " ", viewer.html))


def replies(hand):
    """The page, and the answer to each click that can be made on it."""
    table = SharedTable(hand, ["random"] * (hand.turn or 0) + ["person"])
    viewer = TableViewer(table)
    yield words(viewer)
    for do, arg in re.findall(r'data-do="(card|move|hint)" data-with="(.*?)"', viewer.html):
        viewer.act(do, unescape(arg))
        assert viewer.error is None
        yield words(viewer)
        del table.positions[len(hand.history) + 1 :]


@pytest.mark.parametrize("name", GAMES)
def test_no_click_is_answered_in_code(name, monkeypatch):
    monkeypatch.setattr(SharedTable, "save", lambda _: None)
    hand = cardkit.new_game(name, seed=1, **GAMES[name])
    script = list(NO_TRUMPS) if name == "five-hundred" else []
    for _ in range(7 if script else 16):
        assert not [found for text in replies(hand) for found in CODE.findall(text)]
        if hand.is_over:
            break
        hand = hand.play(script.pop(0) if script else hand.moves()[0])
    viewer = TableViewer(SharedTable(hand))
    for tab in ("Rules", "Story", "Options"):
        viewer.act("drawer", tab)
        assert not CODE.findall(words(viewer))


def test_a_match_of_gingerbread_names_no_dealer():
    match = cardkit.new_match("gingerbread", seed=1)
    assert not re.search("dealer|took the first deal", f"{match.story}")


def test_the_turn_limit_is_known_by_its_kind_or_by_the_first_releases_words():
    hand = cardkit.new_game("karma", seed=1)
    assert not hand.ran_out_of_turns
    for event in (("Time is up.", "limit"), ("Play reached max_turns.", "end")):
        assert hand.tell(cardkit.engine.Event(*event)).ran_out_of_turns
