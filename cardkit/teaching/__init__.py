"""Self-checking exercises, and the tools that build, hand out and mark them."""

from cardkit.teaching.checker import Checker

__all__ = ["Checker"]
