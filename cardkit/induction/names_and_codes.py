"""The rule text that a library name or a puzzle code stands for, and telling the three apart."""

import re
import tomllib
from difflib import get_close_matches
from functools import cache
from importlib import resources
from typing import Any

from cardkit.chance import Seed
from cardkit.errors import CardkitError, quoted, unknown
from cardkit.induction.language.text_or_function import text_judge
from cardkit.induction.puzzle_codes import decode, is_code

LEVELS = ("easy", "medium", "hard")
# A code starts with a 1, which may have been copied as I or L.
_LIKE_A_CODE = re.compile(r"\d|[il][^-]{0,2}\d|[il]\w{2,3}-\w*\d")


@cache
def listing() -> dict[str, dict[str, Any]]:
    """What library.toml says of each rule, by name."""
    return tomllib.loads(resources.files(__package__).joinpath("library.toml").read_text("utf-8"))


def spelled(name: str) -> str:
    """A name as the library spells it: "By suit" and "by_suit" are "by-suit"."""
    return "-".join(re.split(r"[\s_\-‐-―−]+", name.lower().strip())).replace("colour", "color")


def level_meant(given: object) -> str | None:
    """The level, if one was given in place of a rule."""
    word = given.strip().lower() if isinstance(given, str) else None
    return word if word in LEVELS else None


def not_in_library(name: object) -> CardkitError:
    error = unknown("library rule", name, listing())
    return CardkitError(f"{error} To see them all, show cardkit.induction.library.")


def read_code(code: str) -> tuple[str, Seed | None]:
    rule, seed = decode(code)
    if isinstance(rule, str):
        return rule, seed
    for facts in listing().values():
        if facts["number"] == rule:
            return facts["text"], seed
    raise CardkitError(
        f"The puzzle code {quoted(code)} names a rule that this library lacks. "
        "Check the code, or upgrade cardkit."
    )


def text_meant(given: str) -> str:
    """The text of a rule that was given by its name, its code or its text."""
    name = spelled(given)
    if name in listing():
        return str(listing()[name]["text"])
    if is_code(given):
        return read_code(given)[0]
    try:
        text_judge(given)
    except CardkitError:
        # It is none of the three, so complain about the one that it most resembles.
        if not name or not re.fullmatch(r"[\w\s\-‐-―−]+", given):
            raise
        if name in LEVELS:
            raise CardkitError(
                f"{name!r} is a level, not a rule. Pick a rule of that level with "
                f"library.pick({name!r}, random.Random(1))."
            ) from None
        worded = len(given.split()) > 1
        if not get_close_matches(name[:100], listing(), 1, 0.8 if worded else 0.7):
            if _LIKE_A_CODE.match(name) and " is " not in given:
                return read_code(given)[0]
            if worded:
                raise
        raise not_in_library(given) from None
    return given
