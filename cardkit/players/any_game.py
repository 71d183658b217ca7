"""What a seat can work out from its view: a move, the reason for it, and odds."""

from collections.abc import Callable
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

from cardkit.chance import pick
from cardkit.engine import Move, View
from cardkit.errors import CardkitError, quoted

Bot = Callable[[Any, Random], Move]


class Advice(NamedTuple):
    move: Move
    reason: str  # one sentence, said to the player: "You hold no higher trump."


class Odds(NamedTuple):
    event: str  # "The next card is the joker"
    chance: Fraction
    assumes: str  # one sentence


def as_view(view: object, kind: type[View] = View) -> View:
    """The view, checked: it is easy to give a state in its place, or another game's view."""
    if isinstance(view, kind):
        return view
    if isinstance(view, View):
        raise CardkitError(f"This bot does not play {view.game}. Use cardkit.bot({view.game!r}).")
    raise CardkitError(f"Give a view, such as state.view(state.turn), not {quoted(view, 20)}.")


def as_chance(rng: Random) -> Random:
    """A bot's source of chance, checked."""
    if not hasattr(rng, "random"):
        raise CardkitError(f"A bot needs a generator such as random.Random(1), not {quoted(rng)}.")
    return rng


def open_moves(view: View, kind: type[View] = View) -> tuple[Move, ...]:
    """The moves that a bot has to choose from."""
    if not as_view(view, kind).moves():
        why = "The hand is over" if view.is_over else f"It is seat {view.turn}'s turn"
        raise CardkitError(f"{why}, so seat {view.seat} has no move. Use state.view(state.turn).")
    return view.moves()


def random_bot(view: View, rng: Random) -> Move:
    """Any legal move, each as likely as any other."""
    return pick(open_moves(view), as_chance(rng))
