"""Self-checking exercises, and the tools that build, hand out and mark them."""

from cardkit.teaching.checker import Checker
from cardkit.teaching.course import fresh, progress

__all__ = ["Checker", "fresh", "progress"]
