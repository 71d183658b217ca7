"""The error for bad input, and help with wording it."""

from collections.abc import Iterable
from difflib import get_close_matches


class CardkitError(ValueError):
    """Input that cardkit cannot use. The message names the cause and the way out."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows these lines in place of a page of cardkit's insides.
        return f"{type(self).__name__}: {self}".splitlines()


def quoted(value: object, limit: int = 60) -> str:
    """What the user gave, cut short enough to stand in a message."""
    try:
        text = repr(value)
    except ValueError:  # Python will not write out a number of over 4,300 digits
        return "a huge number"
    return text if len(text) <= limit else text[:limit] + "…"


def listed(items: Iterable[object], last: str = "and") -> str:
    """Items as a phrase.

    >>> listed(["red", "white", "blue"], "or")
    'red, white or blue'
    """
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: object, noun: str) -> str:
    """A number with its noun.

    >>> counted(1, "card"), counted(3, "card")
    ('1 card', '3 cards')
    """
    return f"{number} {noun}{'' if number == 1 else 's'}"


def did_you_mean(word: object, choices: Iterable[str]) -> str:
    """A sentence to add to a message, with the nearest right spelling; empty if none is near.

    >>> did_you_mean("Elusis", ["eleusis", "karma"])
    " Did you mean 'eleusis'?"
    """
    spellings = {choice.lower(): choice for choice in choices}
    near = get_close_matches(str(word)[:100].lower(), spellings, n=1, cutoff=0.5)
    return f" Did you mean {spellings[near[0]]!r}?" if near else ""


def unknown(kind: str, word: object, choices: Iterable[str]) -> CardkitError:
    """The error for a name that is not one of the choices."""
    names = list(choices)
    every = f" Choose from {listed(names, 'or')}." if 0 < len(names) <= 12 else ""
    return CardkitError(f"There is no {kind} {quoted(word)}.{did_you_mean(word, names)}{every}")
