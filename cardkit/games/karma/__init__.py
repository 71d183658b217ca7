"""Karma: do not be the last one left with cards."""

from cardkit.games.karma.rules import Karma, may_follow, rank_of

__all__ = ["Karma", "may_follow", "rank_of"]
