"""Card games for teaching rules, probability and induction."""

from importlib import import_module
from typing import Any

from cardkit import games
from cardkit.card import Card, cards
from cardkit.engine.move import IllegalMove
from cardkit.engine.registry import new_game, new_match, register
from cardkit.engine.saving import load, save
from cardkit.errors import CardkitError, did_you_mean
from cardkit.players import bot

# These load when first used, so that playing a game needs only the standard library.
_LATER = {
    "be_dealer": "cardkit.widgets",
    "classroom": "cardkit.widgets",
    "discover": "cardkit.widgets",
    "play": "cardkit.widgets",
    "play_out": "cardkit.players.tournament",
    "referee": "cardkit.widgets",
    "tournament": "cardkit.players.tournament",
}

__all__ = [
    "Card",
    "CardkitError",
    "IllegalMove",
    "bot",
    "cards",
    "games",
    "load",
    "new_game",
    "new_match",
    "register",
    "save",
]
__all__ += list(_LATER)


def __getattr__(name: str) -> Any:
    if name not in _LATER:
        raise AttributeError(f"cardkit has no {name!r}.{did_you_mean(name, __all__)}")
    return getattr(import_module(_LATER[name]), name)


def __dir__() -> list[str]:
    return __all__
