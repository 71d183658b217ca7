"""The answers that a prediction may take: how they are read, written and grouped."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any

from cardkit.errors import CardkitError, listed, quoted, unknown
from cardkit.inputs import chance, whole
from cardkit.probability import Estimate, exact, percent
from cardkit.probability.outcomes import decimal

MAX_CHOICES = 20
MAX_GUESSES = 1000
FIFTHS = tuple(Fraction(n, 5) for n in range(1, 5))


@dataclass(frozen=True)
class Scale:
    kind: str  # "number", "probability" or "choice"
    choices: tuple[str, ...]
    edges: tuple[Fraction, ...]  # of the bands that a class raises hands for

    @staticmethod
    def of(kind: str | Iterable[Any], bands: Iterable[Any]) -> "Scale":
        choices: tuple[str, ...] = ()
        if isinstance(kind, Iterable) and not isinstance(kind, str):
            kind, choices = "choice", tuple(dict.fromkeys(map(str, kind)))
            if not 2 <= len(choices) <= MAX_CHOICES:
                raise CardkitError(f"Give from 2 to {MAX_CHOICES} different choices.")
        elif kind not in ("number", "probability"):
            kinds = ["number", "probability", "a list of choices"]
            raise unknown("kind of prediction", kind, kinds)
        edges = tuple(sorted(set(map(chance if kind == "probability" else exact, bands))))
        if len(edges) >= MAX_CHOICES:
            raise CardkitError(f"That is too many bands. Give fewer than {MAX_CHOICES} edges.")
        if kind == "probability" and not edges:
            edges = FIFTHS
        return Scale(str(kind), choices, edges)

    @property
    def groups(self) -> tuple[str, ...]:
        """What a class raises hands for: the choices, or else the bands, if there are any."""
        if self.choices or not self.edges:
            return self.choices
        edges = [self.text(edge) for edge in self.edges]
        between = (f"{low} to under {high}" for low, high in pairwise(edges))
        return (f"under {edges[0]}", *between, f"{edges[-1]} or more")

    def group(self, value: Any) -> str:
        return str(value) if self.choices else self.groups[bisect(self.edges, value)]

    def text(self, value: Any) -> str:
        if self.choices:
            return str(value)
        return percent(value) if self.kind == "probability" else decimal(value)

    def guess(self, typed: Any) -> Any:
        if self.choices:
            return _choice(typed, self.choices)
        if not str(typed).strip():
            raise CardkitError("Type your prediction first. A rough guess will do.")
        if abs(number := exact(typed)) > 10**100:
            raise CardkitError("That number is too large. Give one of at most 100 digits.")
        if self.kind == "number":
            return number
        # Someone who types a bare 30 for a chance means 30%.
        bare = re.fullmatch(r"[\d.,\s]+", str(typed)) and 1 < number <= 100
        return number / 100 if bare else chance(typed)

    def result(self, found: Any) -> tuple[Any, str]:
        """What a cell worked out, as a value on this scale and as text."""
        if self.choices:
            choice = _choice(found, self.choices)
            return choice, choice
        number = found.value if isinstance(found, Estimate) else found
        number = float(number) if getattr(number, "is_irrational", False) else number
        value = chance(number) if self.kind == "probability" else exact(number)
        return value, str(found) if isinstance(found, Estimate) else self.text(value)

    def tally(self, hands: Iterable[Any]) -> dict[Any, int]:
        """The hands for each group or, with no groups, for each guess that was called out."""
        groups = self.groups
        if isinstance(hands, Mapping):
            named = {_choice(group, groups): n for group, n in hands.items()}
            hands = [named.get(group, 0) for group in groups]
        given = [item for item in hands if str(item).strip()]
        if not groups:
            whole(len(given), "The number of guesses", 1, MAX_GUESSES)
            found = dict(Counter(sorted(map(self.guess, given))))
        elif len(given) == len(groups):
            numbers = (whole(exact(n), "A number of hands", 0, 100_000) for n in given)
            found = dict(zip(groups, numbers, strict=True))
        else:
            raise CardkitError(f"Give a number of hands for each of {listed(groups)}.")
        if not any(found.values()):
            raise CardkitError("No hands are counted yet. Type how many chose each answer.")
        return found


def _choice(given: Any, choices: tuple[str, ...]) -> str:
    text = " ".join(str(given).lower().split())
    names = {choice.lower(): choice for choice in choices} | {c: c for c in choices}
    for name in (str(given), text, {"true": "yes", "false": "no"}.get(text)):
        if name in names:
            return names[name]
    raise CardkitError(f"{quoted(given)} is not a choice here. Give {listed(choices, 'or')}.")
