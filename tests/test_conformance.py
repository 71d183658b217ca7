"""The conformance suite must notice each kind of fault that it is there for."""

from random import Random, random

import pytest

import cardkit
from cardkit.card import Hand
from cardkit.conformance import SEED, check_hand
from cardkit.engine import Event
from cardkit.games.eleusis import Eleusis
from cardkit.screens.card_html import card_image
from cardkit.screens.table.table_viewer import TableViewer

AFTER, SEEN_BY = Eleusis.after, Eleusis.seen_by


def leaking(**fields):
    def seen_by(self, seat):
        return SEEN_BY(self, seat).but(**{name: get(self, seat) for name, get in fields.items()})

    return "seen_by", seen_by


def then(change):
    return "after", lambda self, seat, move: change(AFTER(self, seat, move))


def other_hand(state, seat):
    return state.hands[1 if seat == 0 else 0]


@pytest.mark.parametrize(
    ("fault", "says"),
    [
        (leaking(line=other_hand), "has not seen"),
        (leaking(turns=lambda s, seat: hash(other_hand(s, seat)) % 97), "depends on something"),
        (leaking(turns=lambda s, seat: s.seed - 1), "secret"),
        (leaking(rule=lambda s, seat: s.rule), "secret"),
        (leaking(story=lambda s, seat: s.story), "has not seen"),
        (leaking(totals=lambda s, seat: (s.setup,)), "whole state"),
        (then(lambda s: s.tell(Event(f"Seat 1 held {s.hands[1]}."))), "is told of"),
        (then(lambda s: s.but(line=s.line[:1])), "Cards lost: \\[.+\\]"),
        (then(lambda s: s.but(hands=list(s.hands))), "can change"),
        (then(lambda s: (random(), s)[1]), "global random"),
        (("refuse", lambda self, seat, move: "No."), "listed but refused"),
        (
            ("legal", lambda self, seat: [cardkit.engine.Move("", Hand(self.hands[seat][:1]))]),
            "not listed",
        ),
    ],
)
def test_a_fault_is_noticed(monkeypatch, fault, says):
    monkeypatch.setattr(Eleusis, *fault)
    state = cardkit.new_game("eleusis", seed=SEED, rule="alternate-colors", max_turns=30)
    with pytest.raises(AssertionError, match=says):
        check_hand(state, Random(0), looks=30)


@pytest.mark.parametrize(
    ("change", "says"),
    [
        (lambda page, hidden: page + card_image(hidden), "browser is sent"),
        (lambda page, hidden: page + str(hidden), "is told of"),
        (lambda page, hidden: page.replace("ck-f", "ck-face"), "cannot find"),
    ],
)
def test_a_card_that_only_the_page_gives_away_is_noticed(monkeypatch, change, says):
    state = cardkit.new_game("eleusis", seed=SEED, rule="alternate-colors", max_turns=3)
    check_hand(state, Random(0), browser=True)
    page = TableViewer._page

    def faulty(viewer):
        return change(page(viewer), other_hand(viewer.shared.hand, viewer.seat)[0])

    monkeypatch.setattr(TableViewer, "_page", faulty)
    with pytest.raises(AssertionError, match=says):
        check_hand(state, Random(0), browser=True)
