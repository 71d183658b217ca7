"""Bots. A bot is any function from a view and a random generator to a move.

Each of cardkit's games has a module here, named like its folder in games/, with `BOTS` (a dict
of bots by kind, among them "sensible"), `advise(view, rng)` and perhaps `odds(view)`.
"""

from cardkit.players.any_game import Advice, Bot, Odds
from cardkit.players.bots_by_game import bot, bots, hint, odds
from cardkit.players.bots_by_game import has_odds as has_odds

__all__ = ["Advice", "Bot", "Odds", "bot", "bots", "hint", "odds"]
