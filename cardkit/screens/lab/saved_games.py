"""How the lab's games are named when saved, and the JSON of those that are a list of steps."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import Any

from cardkit.errors import CardkitError
from cardkit.induction import Puzzle, Rule
from cardkit.induction.lab.plays_and_guesses import MAX_STEPS

VERSION = 1  # of the JSON that the reverse game and the referee save


def kind_of(game: str, *asked: object) -> str:
    """The same call finds the same files, and their names give nothing away."""
    digest = sha256(ascii([_known_as(each) for each in asked]).encode()).hexdigest()
    return f"{game}-{digest[:8]}"


def check_room(steps: int) -> None:
    if steps >= MAX_STEPS:
        raise CardkitError(f"This game is full, at {MAX_STEPS:,} steps. Start another.")


def as_json(kind: str, **facts: Any) -> str:
    return json.dumps({"cardkit": kind, "version": VERSION, **facts})


@contextmanager
def reading(kind: str, text: str) -> Iterator[dict[str, Any]]:
    """The facts that `as_json` wrote. Whatever goes wrong in using them is the file's fault."""
    try:
        facts = json.loads(text)
        if (facts["cardkit"], facts["version"]) != (kind, VERSION):
            raise CardkitError("It is of another kind, or from a newer cardkit.")
        if len(facts["steps"]) > MAX_STEPS:
            raise CardkitError(f"It has over {MAX_STEPS:,} steps.")
        yield facts
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        cause = error if isinstance(error, CardkitError) else "It is cut off or has been changed."
        raise CardkitError(f"The saved game cannot be resumed. {cause} Start afresh.") from None


def _known_as(asked: object) -> object:
    if isinstance(asked, Rule | Puzzle):
        return str(asked)
    return getattr(asked, "__qualname__", "a function") if callable(asked) else asked
