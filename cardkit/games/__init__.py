"""The games, one to a folder. Importing one registers it under its name."""

from cardkit.games import eleusis, eleusis_express, five_hundred, gingerbread, karma, knock_rummy

__all__ = ["eleusis", "eleusis_express", "five_hundred", "gingerbread", "karma", "knock_rummy"]
