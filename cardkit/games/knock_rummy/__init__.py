"""Knock Rummy: knock when you think your deadwood is lowest."""

from cardkit.games.knock_rummy.melds import after_discarding, best_melds, deadwood, value
from cardkit.games.knock_rummy.rules import KnockRummy, settle

__all__ = ["KnockRummy", "after_discarding", "best_melds", "deadwood", "settle", "value"]
