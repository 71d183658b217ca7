"""Screens in a notebook, and the explorers. Each loads when it is first used."""

from importlib import import_module
from typing import Any

_MODULES = {
    "be_dealer": "rule_lab",
    "classroom": "live_class",
    "discover": "rule_lab",
    "referee": "rule_lab",
    "play": "play_at_table",
    "predict": "predict_and_reveal",
    "explore": "explorers",
    "explore_deals": "explorers",
    "explore_draw": "explorers",
}

__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
