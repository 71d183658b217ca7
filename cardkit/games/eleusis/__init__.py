"""Eleusis: work out the dealer's secret rule, and shed your cards."""

from cardkit.games.eleusis.rules import Eleusis, settle

__all__ = ["Eleusis", "settle"]
