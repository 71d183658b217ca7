"""Secret rules: a language to write them, a library of them, and a learner that finds them."""

from typing import TYPE_CHECKING, Any

from cardkit.induction.catalog import library
from cardkit.induction.puzzle import Puzzle
from cardkit.induction.rule import Rule

if TYPE_CHECKING:
    from cardkit.induction.investigation import Investigation
    from cardkit.induction.learner import Learner

__all__ = ["Investigation", "Learner", "Puzzle", "Rule", "library"]


def __getattr__(name: str) -> Any:
    # The learner needs NumPy, and playing a game must not.
    if name == "Learner":
        from cardkit.induction.learner import Learner

        return Learner
    if name == "Investigation":
        from cardkit.induction.investigation import Investigation

        return Investigation
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
