"""Eleusis Express: the short form of Eleusis, in which you may say what you think the rule is."""

from cardkit.games.eleusis_express.rules import EleusisExpress, settle

__all__ = ["EleusisExpress", "settle"]
