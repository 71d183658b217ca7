"""The games, one to a file. Importing one registers it under its name."""

from cardkit.games import eleusis

__all__ = ["eleusis"]
