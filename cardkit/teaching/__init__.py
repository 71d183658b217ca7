"""Self-checking exercises, and the tools that build, hand out and mark them."""

from cardkit.teaching.checker import Checker
from cardkit.teaching.course import fresh, progress
from cardkit.teaching.lab import copy_course

__all__ = ["Checker", "copy_course", "fresh", "progress"]
