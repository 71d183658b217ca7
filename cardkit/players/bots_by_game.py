"""Finding a game's bots, hints and odds by its name."""

from importlib import import_module
from importlib.util import find_spec
from random import Random
from types import ModuleType

from cardkit.engine import View
from cardkit.engine.registry import find
from cardkit.errors import unknown
from cardkit.players.any_game import Advice, Bot, Odds, as_view, random_bot


def _module(game: str) -> ModuleType | None:
    """The module here for one of cardkit's games, which also serves that game's subclasses."""
    for ancestor in find(game).__mro__:
        match ancestor.__module__.split("."):
            case ["cardkit", "games", folder, *_] if find_spec(f"cardkit.players.{folder}"):
                return import_module(f"cardkit.players.{folder}")
    return None


def bots(game: str) -> dict[str, Bot]:
    """A game's bots by kind."""
    return {**getattr(_module(game), "BOTS", {}), "random": random_bot}


def bot(game: str, kind: str | None = None) -> Bot:
    """One of a game's bots: by default the sensible one, or the random one if it has no other.

    >>> state = cardkit.new_game("eleusis", seed=1)
    >>> bot("eleusis", "random")(state.view(state.turn), Random(1)) in state.moves()
    True
    """
    kinds = bots(game)
    if kind is None:
        return kinds.get("sensible", random_bot)
    if (name := str(kind).strip().lower()) not in kinds:
        raise unknown("kind of bot", kind, kinds)
    return kinds[name]


def hint(view: View, rng: Random) -> Advice | None:
    """What the sensible bot would do, and why; None in a game that has no such bot."""
    advise = getattr(_module(as_view(view).game), "advise", None)
    return advise(view, rng) if advise else None


def odds(view: View) -> list[Odds]:
    """Chances that matter now, from what this seat has seen."""
    work_out = getattr(_module(as_view(view).game), "odds", None)
    return list(work_out(view)) if work_out else []


def has_odds(game: str) -> bool:
    return hasattr(_module(game), "odds")
