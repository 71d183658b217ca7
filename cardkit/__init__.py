"""Card games for teaching rules, probability and induction."""

from importlib import import_module
from typing import Any

from cardkit import games
from cardkit.card import Card, cards
from cardkit.engine.move import IllegalMove
from cardkit.engine.registry import new_game, new_match, register
from cardkit.engine.saving import load, save
from cardkit.errors import CardkitError
from cardkit.players import bot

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

# These load when first used, so that playing a game needs only the standard library.
_LATER = {
    "play_out": "cardkit.players.tournament",
    "tournament": "cardkit.players.tournament",
    "be_dealer": "cardkit.widgets.lab.reverse",
    "discover": "cardkit.widgets.lab.solo",
    "referee": "cardkit.widgets.lab.classroom",
    "play": "cardkit.widgets.table",
}


def __getattr__(name: str) -> Any:
    if name not in _LATER:
        raise AttributeError(f"module 'cardkit' has no attribute {name!r}")
    return getattr(import_module(_LATER[name]), name)


def __dir__() -> list[str]:
    return __all__
