"""Ways to share out probability, and families of clauses that differ by a word or a number."""

from collections.abc import Iterable, Mapping
from itertools import combinations, product
from typing import TypeVar

from cardkit.induction.inference.clauses import Clause, between

T = TypeVar("T")
Clauses = dict[Clause, float]


def mix(*rows: tuple[float, Mapping[T, float] | Iterable[T]]) -> dict[T, float]:
    """Probabilities from rows of (weight, things). A row's things share its weight.

    >>> mix((3, "a"), (1, "bc"))
    {'a': 0.75, 'b': 0.125, 'c': 0.125}
    """
    mixed: dict[T, float] = {}
    total = sum(weight for weight, _ in rows)
    for weight, things in rows:
        shares = things if isinstance(things, Mapping) else dict.fromkeys(things, 1.0)
        scale = weight / total / sum(shares.values())
        for thing, share in shares.items():
            mixed[thing] = mixed.get(thing, 0) + share * scale
    return mixed


def likeliest(weights: Mapping[T, float], n: int) -> dict[T, float]:
    return mix((1, dict(sorted(weights.items(), key=lambda pair: -pair[1])[:n])))


def both_ways(clauses: Mapping[Clause, float] | Iterable[Clause], no: float = 1) -> Clauses:
    """The clauses and their opposites, which weigh `no` times as much."""
    yes = mix((1, clauses))
    return mix((1, yes), (no, {~clause: weight for clause, weight in yes.items()}))


def each(pattern: str, *choices: Iterable[object]) -> list[Clause]:
    """A clause for each way to fill the blanks.

    >>> [clause.text for clause in each("card.rank {} {}", "<>", (5, 9))]
    ['card.rank < 5', 'card.rank < 9', 'card.rank > 5', 'card.rank > 9']
    """
    return [Clause.of(pattern.format(*words)) for words in product(*choices)]


def multiples(term: str, divisors: Iterable[int] = (3, 4, 5, 6, 7, 10)) -> Clauses:
    """Small divisors are likelier, and so is a remainder of nothing."""
    return {
        Clause.of(f"({term}) % {n} == {r}"): (0.1 if r else 1) / (n - 1) ** 2
        for n in divisors
        for r in range(n if n < 6 else 1)
    }


def at_most(term: str, limits: Iterable[int]) -> list[Clause]:
    return each(term + " <= {}", limits)


def ranges(term: str, values: range) -> list[Clause]:
    return [between(term, low, high) for low, high in combinations(values, 2)]


def above_or_below(term: str, *others: str) -> Clauses:
    return both_ways(each(term + " {} {}", "><", others))
