import pytest

import cardkit
from cardkit.screens.table.shared_table import SharedTable
from cardkit.screens.table.table_viewer import TableViewer
from cardkit.screens.viewer import Role

FORM = 'data-do="rule"'
SECRET = "card.rank % 5 != 3"


@pytest.fixture
def shared():
    """Seat 0 has just earned a guess."""
    state = cardkit.new_game("eleusis-express", 3, rule=SECRET, hands=["JH", "6D"], seed=1)
    return SharedTable(state.play("JH"), ["person", "person"])


@pytest.mark.parametrize("role", [Role.OWNER, Role.PLAYER])
def test_unreadable_wrong_and_right_guesses_through_the_form(shared, role):
    viewer = TableViewer(shared, role, 0)
    viewer.act("uncover")
    viewer.act("typing", test0="card.odd")
    assert 'value="card.odd"' in viewer.html
    viewer.act("rule", typed="card.rank >")
    assert (bool(viewer.notice), viewer.error, shared.hand.turn) == (True, None, 0)
    assert 'value="card.rank &gt;"' in viewer.html
    viewer.act("rule", test0="card.red")
    assert [*shared.hand.wrong_guesses] == ["card.red"]
    assert FORM not in viewer.html
    shared.undo()
    viewer.act("uncover")
    viewer.act("rule", typed="card.rank not in (3, 8, 13)")
    assert shared.hand.scores == (7, 0, 7)


def test_only_the_seat_that_may_guess_has_the_form_and_nobody_the_secret(shared):
    mine = TableViewer(shared, Role.PLAYER, 0)
    others = [TableViewer(shared, Role.PLAYER, 1), TableViewer(shared, Role.ONLOOKER)]
    assert FORM in mine.html
    for other in others:
        other.act("rule", typed=SECRET)
        assert other.notice
        assert FORM not in other.html
    assert not shared.is_over
    for viewer in (mine, *others):
        for tab in viewer.tabs():
            viewer.act("drawer", tab)
            assert SECRET not in viewer.html
            assert shared.hand.rule.describe() not in viewer.html


def test_the_next_person_at_the_laptop_does_not_see_a_draft(shared):
    viewer = TableViewer(shared)
    viewer.act("uncover")
    viewer.act("typing")
    viewer.act("rule", typed="my idea")
    assert "my idea" in viewer.html
    viewer.act("move", "no guess")
    shared.play("6D")
    viewer.act("uncover")
    assert FORM in viewer.html
    assert "my idea" not in viewer.html
