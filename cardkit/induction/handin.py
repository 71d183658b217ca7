"""Reading what a student hands in from the rule lab. The format is in lab/handin_text.py."""

from cardkit.induction.lab.handin_text import MAX_SIZE, as_text, replayed
from cardkit.induction.lab.investigation import Investigation
from cardkit.induction.rule import RuleLike

__all__ = ["MAX_SIZE", "as_text", "read"]


def read(text: str, rule: RuleLike | None = None) -> Investigation:
    """The record in a text, which may be quoted in an e-mail.

    If the secret was a Python function, give it again as `rule` (a Puzzle, if it had a seed).
    """
    return replayed(text, rule, Investigation)
