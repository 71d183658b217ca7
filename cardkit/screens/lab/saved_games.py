"""The JSON of the lab's games that are saved as a list of steps."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from cardkit.errors import CardkitError
from cardkit.induction.lab.plays_and_guesses import MAX_STEPS

VERSIONS = {"dealer": 1, "referee": 2}  # the referee's second adds whose turn it is


def check_room(steps: int) -> None:
    if steps >= MAX_STEPS:
        raise CardkitError(f"This game is full, at {MAX_STEPS:,} steps. Start another.")


def as_json(kind: str, **facts: Any) -> str:
    return json.dumps({"cardkit": kind, "version": VERSIONS[kind], **facts})


@contextmanager
def reading(kind: str, text: str) -> Iterator[dict[str, Any]]:
    """The facts that `as_json` wrote. Whatever goes wrong in using them is the file's fault."""
    try:
        facts = json.loads(text)
        if facts["cardkit"] != kind or facts["version"] not in range(1, VERSIONS[kind] + 1):
            raise CardkitError("It is of another kind, or from a newer cardkit.")
        if len(facts["steps"]) > MAX_STEPS:
            raise CardkitError(f"It has over {MAX_STEPS:,} steps.")
        yield facts
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        cause = error if isinstance(error, CardkitError) else "It is cut off or has been changed."
        raise CardkitError(f"The saved game cannot be resumed. {cause} Start afresh.") from None
