"""What must hold at every point of every hand."""

import pickle
import random
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from cardkit.card import JOKER, PACK, Card, Hand, cards
from cardkit.engine import IllegalMove, Log, Match, Move, Setup, State
from cardkit.engine.record import Record, field_values
from cardkit.engine.saving import load, save

MAX_MOVES = 20_000


def require(fact: object, otherwise: str) -> None:
    if not fact:
        raise AssertionError(otherwise)


def check_hand(
    state: State[Any], rng: random.Random, *, looks: float = 8, browser: bool = False
) -> State[Any]:
    """Play a hand to its end at random, and raise AssertionError at the first fault.

    Cards are counted after every move. The costly checks (of refusals, views and saving) are
    made at the start, at the end, and at move n with chance looks/n; with looks=0, never.
    """
    pack, outside = Counter(state.pack(state.players)), random.getstate()
    seen: list[set[Card]] = [set() for _ in range(state.players)]
    indexes, told = sorted(card.index for card in pack.elements()), 0
    for step in range(1, MAX_MOVES):
        places = [(tuple(place.cards), place.seen_by) for place in state.places()]
        if sorted([card.index for held, _ in places for card in held]) != indexes:
            found = Counter(card for held, _ in places for card in held)
            require(False, f"Cards made: {[*(found - pack)]}. Cards lost: {[*(pack - found)]}.")
        for seat, known in enumerate(seen if looks else ()):
            known.update(*[event.cards for event in state.story[told:] if event.kind == "show"])
            known.update(*[held for held, seen_by in places if seat in seen_by])
        told = len(state.story)
        if looks and (state.is_over or step == 1 or rng.random() < looks / step):
            seat = rng.choice([state.turn or 0, rng.randrange(state.players)])
            _check_moves(state, rng)
            _check_view(state, seat, seen[seat], rng)
            if browser and not state.is_over:
                _check_browser(state, seat, seen[seat])
        if state.is_over:
            break
        require(moves := state.moves(), "The hand is not over, but there is no move.")
        state = state.play(rng.choice(moves))
    require(state.is_over, f"The hand has not ended after {MAX_MOVES:,} moves.")
    require(len(state.scores) == state.players, "There must be a score for each seat.")
    require(not any(isinstance(s, float) for s in state.scores), "Scores must be exact.")
    require(random.getstate() == outside, "The game used the global random generator.")
    if looks:
        check_storing(state, "game")
    return state


def check_storing(game: State[Any] | Match, kind: str) -> None:
    require(pickle.loads(pickle.dumps(game)) == game, "A pickled state came back different.")
    with TemporaryDirectory() as folder:
        save(game, Path(folder, "game.json"))
        require(load(Path(folder, "game.json")) == game, f"A saved {kind} came back different.")


def _check_moves(state: State[Any], rng: random.Random) -> None:
    before, moves = pickle.dumps(state), state.moves()
    require(len(set(moves)) == len(moves) and moves == state.moves(), "Moves repeat or change.")
    for move in rng.sample(moves, min(len(moves), 6)):
        require(state.why_not(move) is None, f"'{move}' is listed but refused.")
        require(state.why_not(str(move)) is None, f"'{move}' does not read back as itself.")
        require(state.play(move) == state.play(str(move).lower()), f"'{move}' plays two ways.")
    listed = {(move.verb, frozenset(move.cards), len(move.cards), move.detail) for move in moves}
    for move in _attempts(state, rng):
        if (move.verb, frozenset(move.cards), len(move.cards), move.detail) in listed:
            continue
        if len(move.cards) > 1 and not state.lists_every_move:
            continue
        try:
            state.play(move)
        except IllegalMove as refusal:
            require(str(refusal) == state.why_not(move), f"'{move}' has no steady reason.")
        else:
            require(False, f"'{move}' is not listed, but it plays.")
    require(pickle.loads(before) == state, "Trying moves changed the state.")
    require(not any(isinstance(p, list | dict | set) for p in _parts(state)), "A state can change.")


def _attempts(state: State[Any], rng: random.Random) -> Iterator[Move]:
    """Moves that might be legal: each verb, with cards that are held and cards that are not."""
    held = state.hands[state.turn or 0] or PACK
    yield from list(state.history[-3:])
    for verb, follows in state.verbs.items():
        if follows == "nothing":
            yield Move(verb)
        elif follows == "number":
            yield from (Move(verb, detail=str(n)) for n in rng.sample(range(10), 4))
        elif follows == "cards":
            yield from (Move(verb, Hand([card])) for card in (*held[:12], rng.choice(PACK), JOKER))
            yield from (Move(verb, Hand(rng.choices(held, k=k))) for k in (2, 2, 3))
        elif follows == "cards and number":
            for card in (held[0], rng.choice(PACK)):
                yield from (Move(verb, Hand([card]), str(n)) for n in range(state.players + 1))


def _check_view(state: State[Any], seat: int, seen: set[Card], rng: random.Random) -> None:
    view = state.view(seat)
    require(view.moves() == (state.moves() if seat == state.turn else ()), "Wrong moves in a view.")
    parts = list(_parts((view, view.layout())))
    leaks = [part for part in parts if isinstance(part, State | Setup | random.Random)]
    require(not leaks, f"Seat {seat}'s view holds the whole state, its set-up or its generator.")
    unseen = {part for part in parts if isinstance(part, Card)} - seen
    require(not unseen, f"Seat {seat}'s view holds {unseen}, which it has not seen.")
    if state.is_over:
        return
    _check_text(state, " ".join(str(p) for p in parts if isinstance(p, str | int)), seat, seen)
    # Whatever the seat cannot see is changed. If its view changes too, something leaks.
    twin = state.but(setup=state.setup.but(seed="another", options=state.options.public()))
    if len(hidden := sorted(set(state.pack(state.players)) - seen)) > 1:
        a, b = rng.sample(hidden, 2)
        swapped = _swapped(twin, {a: b, b: a})
        twin = swapped if _visible(swapped, seat) == _visible(state, seat) else twin
    require(twin.view(seat) == view, f"Seat {seat}'s view depends on something hidden from it.")


def _check_text(state: State[Any], text: str, seat: int, seen: set[Card]) -> None:
    unseen = set(cards(set(re.findall(r"\b(?:10|[2-9AJQK])[♠♥♦♣]", text)))) - seen
    require(not unseen, f"Seat {seat} is told of {unseen}, which it has not seen.")
    secrets = [str(state.seed)] if len(str(state.seed)) > 8 else []  # a short one may be chance
    for name, about in state.options.about().items():
        if about.secret and (value := getattr(state.options, name)) is not None:
            secrets += [str(value), getattr(value, "text", ""), getattr(value, "describe", str)()]
    for secret in filter(None, secrets):
        require(secret not in text, f"Seat {seat} can read the secret {secret!r}.")


def _check_browser(state: State[Any], seat: int, seen: set[Card]) -> None:
    from html import unescape

    from cardkit.screens.table.asking_for_a_rule import Draft
    from cardkit.screens.table.shared_table import SharedTable
    from cardkit.screens.table.table_viewer import TableViewer

    table = TableViewer(SharedTable(state, seats=["bot"] * seat + ["person"]))
    for tab in ("Story", "Options"):
        table.act("drawer", tab)
        require(table.error is None, f"The table failed: {table.error!r}")
        # The blank form for a rule lists many rules, and the same ones whatever the secret is.
        page = str(table.html).replace(Draft().draw(table.layout()), "")
        text = unescape(f"{page} {table.still()}")
        drawn = {(*PACK, JOKER)[int(index)] for index in re.findall(r"\bck-f(\d+)", text)}
        # Or a new way of drawing cards would pass this check, whatever it gave away.
        laid = {c for zone in table.layout().zones if zone.style != "pile" for c in zone.cards if c}
        require(laid <= drawn, f"This check cannot find {laid - drawn} on Seat {seat}'s page.")
        require(drawn <= seen, f"Seat {seat}'s browser is sent {drawn - seen}.")
        _check_text(state, text, seat, seen)


def _visible(state: State[Any], seat: int) -> list[tuple[Card, ...]]:
    return [tuple(place.cards) for place in state.places() if seat in place.seen_by]


def _parts(value: Any) -> Iterator[Any]:
    """A value and all that is inside it."""
    waiting = [value]
    while waiting:
        yield (part := waiting.pop())
        if isinstance(part, tuple | list | set | frozenset | Log):
            waiting += part
        elif isinstance(part, Mapping):
            waiting += part.items()
        elif isinstance(part, Record):
            waiting += field_values(part).values()


def _swapped(value: Any, swap: Mapping[Card, Card]) -> Any:
    """The value with two cards changing places, though not in the logs of what has happened."""
    if isinstance(value, Card):
        return swap.get(value, value)
    if isinstance(value, Record):
        parts = field_values(value)
        return value.but(**{name: _swapped(part, swap) for name, part in parts.items()})
    if isinstance(value, tuple | frozenset):
        return getattr(value, "_make", type(value))(_swapped(part, swap) for part in value)
    return value
