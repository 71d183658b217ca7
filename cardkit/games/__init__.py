"""The games, one to a folder. Importing one registers it under its name."""

from cardkit.games import eleusis, five_hundred, gingerbread, karma, knock_rummy

__all__ = ["eleusis", "five_hundred", "gingerbread", "karma", "knock_rummy"]
