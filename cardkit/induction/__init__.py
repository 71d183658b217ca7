"""Secret rules: a language to write them, a library of them, and a learner that finds them.

Start with rule.py, learner.py and lab/investigation.py. Each stands on what is under it.

rule               a Rule, which says whether a card may follow a line
  language/        reading its text, and giving its verdicts
  english/         saying it in words
  analysis/        whether it means the same as another, how hard it is, and its picture
  names_and_codes  which rule a library name or a puzzle code stands for
rule_library       the ready-made rules, which library.toml lists
puzzle             a rule and a deal; puzzle_codes writes them in a few characters
learner            a Learner, which finds a rule by Bayes' rule (inference/)
lab/               a student against a secret rule; handin reads the text that comes of it
"""

from cardkit.induction.lab.investigation import Investigation
from cardkit.induction.learner import Learner
from cardkit.induction.puzzle import Puzzle
from cardkit.induction.rule import Rule
from cardkit.induction.rule_library import library

__all__ = ["Investigation", "Learner", "Puzzle", "Rule", "library"]
