"""Secret rules: a language to write them, a library of them, and a learner that finds them.

Start with rule.py, learner.py and investigation.py. Each stands on the modules under it.

rule           a Rule, which says whether a card may follow a line (lines.py)
  judges       its verdicts, from rule text (language/) or from a Python function
  comparison   whether two rules mean the same, by a search of the lines that they produce
  advice       how hard it is; english/ describes it, and grid draws it
  lookup       the rule meant by a name in the library (catalog) or by a code (puzzle)
learner        a Learner, which finds a rule by Bayes' rule (inference/)
  guesser      the machine's side of the reverse game
investigation  one student's plays and conjectures (evidence), which the rule lab shows
  coach        a learner that follows them, and writes the debrief
  quiz         the cards for "Test me"
  handin       all of it as text
"""

from typing import TYPE_CHECKING, Any

from cardkit.induction.puzzle import Puzzle
from cardkit.induction.rule import Rule
from cardkit.induction.rule_library import library

if TYPE_CHECKING:
    from cardkit.induction.lab.investigation import Investigation
    from cardkit.induction.learner import Learner

__all__ = ["Investigation", "Learner", "Puzzle", "Rule", "library"]


def __getattr__(name: str) -> Any:
    # These load when first used, which keeps `import cardkit` quick.
    if name == "Learner":
        from cardkit.induction.learner import Learner

        return Learner
    if name == "Investigation":
        from cardkit.induction.lab.investigation import Investigation

        return Investigation
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
