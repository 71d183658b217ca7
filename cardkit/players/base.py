"""What a seat can work out from its view: a move, the reason for it, and odds."""

from collections.abc import Callable
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

from cardkit.chance import pick
from cardkit.engine import Move, View
from cardkit.errors import CardkitError

Bot = Callable[[Any, Random], Move]


class Advice(NamedTuple):
    move: Move
    reason: str  # one sentence, said to the player: "You hold no higher trump."


class Odds(NamedTuple):
    event: str  # "The next card is the joker"
    chance: Fraction
    assumes: str  # one sentence


def open_moves(view: View) -> tuple[Move, ...]:
    """The moves that a bot has to choose from."""
    if not view.moves():
        why = "The hand is over" if view.is_over else f"It is seat {view.turn}'s turn"
        raise CardkitError(f"{why}, so seat {view.seat} has no move. Use state.view(state.turn).")
    return view.moves()


def random_bot(view: View, rng: Random) -> Move:
    """Any legal move, each as likely as any other."""
    return pick(open_moves(view), rng)
