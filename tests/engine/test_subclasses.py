"""What people do when they write a game, or vary one: each works, or is explained."""

import pickle
from functools import cached_property
from random import Random

import pytest

import cardkit
from cardkit import CardkitError, IllegalMove, cards, conformance, register
from cardkit.card import PACK, Hand
from cardkit.engine import Layout, Move, Options, Place, State, Verbs, View, option
from cardkit.engine.registry import find, written_rules
from cardkit.games.eleusis import Eleusis
from cardkit.games.karma import Karma
from cardkit.players import bots, hint, odds


class SnapView(View):
    def layout(self):
        return Layout("Call a rank.", [])


def start(cls, setup):
    got = setup.deal(PACK, setup.order * 26)
    return cls(setup=setup, turn=0, hands=(got[0], got[1]))


SNAP = {
    "name": "snap",
    "title": "Snap",
    "sizes": [2],
    "verbs": {"call": "words"},
    "start": classmethod(start),
    "legal": lambda self, seat: [Move("call", detail=rank) for rank in ("Q", "Big Ace")],
    "refuse": lambda self, seat, move: None if move in self.moves() else f"No {move.detail}.",
    "after": lambda self, seat, move: self.finish([1, 0], [0]),
    "seen_by": lambda self, seat: SnapView(**self.common(seat)),
    "places": lambda self: [Place(hand, [seat]) for seat, hand in enumerate(self.hands)],
}


def snap(without="", **changes):
    parts = {name: part for name, part in (SNAP | changes).items() if name != without}
    return type(State)("Snap", (State,), parts)


def deal(game, **options):
    return cardkit.new_game(register(game).name, seed=1, **options)


class Counting(Karma):
    name = "counting"

    @cached_property
    def on_the_pile(self):
        return list(self.pile)


def test_a_cached_property_is_worked_out_again_for_each_state():
    state = deal(Counting, hands=["3H 7H 7C", "4S 9S 9D"]).play("ready").play("ready")
    assert state.on_the_pile == []
    assert state.play("3H").on_the_pile == [*cards("3H")]
    assert state.but(pile=cards("KS")).on_the_pile == [*cards("KS")]
    assert state.on_the_pile is state.on_the_pile
    assert pickle.loads(pickle.dumps(state)) == state == state.but()


def test_a_cached_property_is_no_field():
    class Limits(Options):
        limit: int = option(3, "The limit")
        double = cached_property(lambda self: 2 * self.limit)

    limits = Limits()
    assert (limits.double, limits.but(limit=4).double) == (6, 8)
    assert limits.saved() == {"limit": 3} and "double" not in repr(limits)
    with pytest.raises(TypeError, match="no field 'double'"):
        limits.but(double=1)


def test_the_conformance_suite_looks_past_a_cached_property(monkeypatch):
    monkeypatch.setattr(Counting, "moves", lambda s: (s.on_the_pile, Karma.moves(s))[1])
    assert conformance.check_hand(deal(Counting, max_turns=20), Random(1)).is_over


@pytest.mark.parametrize("part", [p for p in SNAP if p != "places"])
def test_a_game_that_lacks_a_part_is_not_registered(part):
    with pytest.raises(CardkitError, match=f"Snap has no (method )?{part}"):
        register(snap(without=part))
    with pytest.raises(CardkitError, match="no game 'snap'"):
        find("snap")


def test_parts_that_play_does_not_need_are_missed_only_when_needed():
    state = deal(snap(without="places", seen_by=lambda self, seat: View(**self.common(seat))))
    assert cardkit.play_out(state).winners == (0,)
    for show in (lambda: repr(state), state._repr_html_, lambda: cardkit.play(state)):
        with pytest.raises(CardkitError, match="View has no layout"):
            show()
    with pytest.raises(CardkitError, match="Snap has no places"):
        conformance.check_hand(state, Random(1))


@pytest.mark.parametrize(
    ("slip", "says"),
    [
        ({"sizes": 2}, r"no sizes like range\(2, 7\)"),
        ({"verbs": ["call"]}, "no verbs like"),
        ({"start": start}, "@classmethod"),
        ({"start": classmethod(lambda cls, setup: None)}, "must return a state"),
        ({"__post_init__": lambda self: None}, r"must call super\(\)"),
        ({"__annotations__": {"dealer": int}}, "has dealer already"),
        ({"__annotations__": {"moves": int}, "moves": 0}, r"has moves\(\) already"),
    ],
)
def test_a_slip_in_a_class_is_explained(slip, says):
    with pytest.raises(CardkitError, match=says):
        deal(snap(**slip))


def test_a_class_attribute_may_be_annotated():
    game = snap(__annotations__={"name": str, "verbs": Verbs})
    assert deal(game).play("call Q").is_over


def test_a_new_default_needs_no_annotation_and_keeps_its_help():
    class Quick(Karma.option_type):
        max_turns = 5
        burn: bool = True

    class QuickKarma(Karma):
        name, option_type = "quick", Quick
        phase = "play"

    state = deal(QuickKarma)
    assert (state.options.max_turns, state.options.burn, state.phase) == (5, True, "play")
    assert Quick.about() == Karma.option_type.about()


def test_a_secret_option_stays_secret_with_a_new_default():
    class Easy(Eleusis.option_type):
        rule = "easy"

    assert Easy().public().rule is None


def test_a_game_whose_option_is_no_count_can_be_saved(tmp_path):
    class Extras(Options):
        jokers: int = option(0, "Jokers")
        stake: int = 2

    state = deal(snap(option_type=Extras), stake=3)
    cardkit.save(state, tmp_path / "snap.json")
    assert cardkit.load(tmp_path / "snap.json") == state


@pytest.mark.parametrize("name", ["eleusis", "500", "karma", "knock-rummy", "gingerbread"])
def test_a_renamed_game_keeps_its_bots_hints_odds_and_rules(name):
    parent = find(name)
    register(type(parent)("Mine", (parent,), {"name": "mine"}))
    assert find(parent.title) is find(name) is parent
    assert bots("mine") == bots(name) and "sensible" in bots("mine")
    assert written_rules("mine") == written_rules(name) and "## " in written_rules("mine")
    views = [(s := cardkit.new_game(each, seed=1)).view(s.turn) for each in ("mine", name)]
    assert hint(views[0], Random(1)) == hint(views[1], Random(1)) is not None
    assert odds(views[0]) == odds(views[1])
    assert odds(views[0]) or name == "eleusis"


@pytest.mark.parametrize("name", ["tournament", "registry", "karma"])
def test_a_game_gets_no_bots_from_its_name_alone(name):
    state = deal(snap(name=name))
    assert list(bots(name)) == ["random"]
    assert (hint(state.view(0), Random(1)), odds(state.view(0))) == (None, [])


def test_the_rules_are_the_latest_docstring_and_never_a_signature():
    register(snap())
    assert "Give its class a docstring" in written_rules("snap")
    parent = register(snap(__doc__="Call a rank."))
    register(type(parent)("Mine", (parent,), {"name": "mine"}))
    assert written_rules("snap") == written_rules("mine") == "Call a rank."


def test_a_house_rule_holds_whether_or_not_the_moves_were_listed():
    class NoSwaps(Karma):
        name = "no-swaps"

        def refuse(self, seat, move):
            return "No swaps." if move.verb == "swap" else super().refuse(seat, move)

    state = deal(NoSwaps)
    with pytest.raises(IllegalMove, match="No swaps"):
        state.play(state.moves()[-1])


@pytest.mark.parametrize("name", ["eleusis", "karma", "knock-rummy"])
def test_a_variant_is_dealt_from_its_own_pack(name):
    short = Hand(card for card in PACK if card.rank != 13)
    parent = find(name)
    state = deal(type(parent)("Mine", (parent,), {"pack": classmethod(lambda cls, n: short)}))
    assert sorted(card for place in state.places() for card in place.cards) == sorted(short)


@pytest.mark.parametrize(
    ("typed", "detail"), [("call Q", "Q"), ("CALL q", "Q"), ("call big  ace", "Big Ace")]
)
def test_a_detail_reaches_the_game_as_it_lists_it(typed, detail):
    assert deal(snap()).play(typed).history[-1] == Move("call", detail=detail)


def test_a_detail_that_is_not_listed_comes_in_lower_case():
    assert deal(snap()).why_not("call King") == "No king."
