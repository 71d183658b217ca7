"""Telling a library name from a puzzle code from rule text."""

import re
from difflib import get_close_matches

from cardkit import chance
from cardkit.errors import CardkitError, quoted, unknown
from cardkit.induction.language.syntax import EXAMPLE
from cardkit.induction.puzzle import Puzzle, is_code
from cardkit.induction.rule import Rule, RuleLike
from cardkit.induction.rule_library import LEVELS, library, spelled

# A code starts with a 1, which may have been copied as I or L.
_LIKE_A_CODE = re.compile(r"\d|[il][^-]{0,2}\d|[il]\w{2,3}-\w*\d")


def rule_of(given: object) -> Rule:
    """The rule meant by a puzzle, its code, a library name or rule text."""
    if isinstance(given, Puzzle):
        return given.rule
    if not isinstance(given, str):
        raise CardkitError(
            f"{quoted(given)} is not a rule. Give a name from the library, a puzzle code, "
            f"text such as {EXAMPLE!r}, or a function of (line, card)."
        )
    if given in library:
        return library[given].rule
    if is_code(given):
        return Puzzle.parse(given).rule
    try:
        return Rule.parse(given)
    except CardkitError:
        # It is none of the three, so complain about the one that it most resembles.
        if not re.fullmatch(r"[\w\s\-‐-―−]+", given) or not (name := spelled(given)):
            raise
        if name in LEVELS:
            raise CardkitError(
                f"{name!r} is a level, not a rule. Pick a rule of that level with "
                f"library.pick({name!r}, random.Random(1))."
            ) from None
        worded = len(given.split()) > 1
        if get_close_matches(name[:100], library.names, 1, 0.8 if worded else 0.7):
            return library[given].rule
        if _LIKE_A_CODE.match(name) and " is " not in given:
            return Puzzle.parse(given).rule
        if worded:
            raise
    return library[given].rule


def puzzle_of(rule: RuleLike, seed: chance.Seed | None = None) -> Puzzle:
    """The puzzle meant by a rule, a code or a level."""
    word = rule.strip().lower() if isinstance(rule, str) else ""
    if word not in LEVELS and get_close_matches(word[:100], LEVELS, 1, 0.75):
        raise unknown("level", rule, LEVELS)
    if word in LEVELS:
        # A small seed keeps the code short.
        seed = int(chance.as_seed(None)) % 4000 if seed is None else chance.as_seed(seed)
        rule = library.pick(word, chance.generator(seed, "rule"))
    return Puzzle(rule, seed)


def guessed_rule(guess: RuleLike) -> Rule:
    """The rule meant by a guess. A code will not do, or the puzzle's own would win."""
    if isinstance(guess, Puzzle) or (isinstance(guess, str) and is_code(guess)):
        raise CardkitError("That is a puzzle's code. State the rule itself.")
    return Rule.parse(guess) if isinstance(guess, str) and guess not in library else Rule.of(guess)
