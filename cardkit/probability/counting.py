"""Counting hands by classes of like cards, without listing the hands.

A hand that takes k cards from a class of n does so in comb(n, k) ways, and the classes multiply.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import comb, prod
from typing import Any

from cardkit.errors import CardkitError

MAX_CASES = 200_000
Term = tuple[tuple[int, int], ...]  # a product of binomial coefficients (n, k)


def fold(
    size: int, classes: Iterable[tuple[Any, int]], start: Any, add: Callable[[Any, Any, int], Any]
) -> dict[Any, int]:
    """The ways to get each result, where add(result, kind, k) takes in k cards of one kind."""
    classes = list(classes)
    to_come = sum(n for _, n in classes)
    partial: dict[int, dict[Any, int]] = {size: {start: 1}}  # by the number of cards still needed
    for kind, n in classes:
        to_come -= n
        after: dict[int, dict[Any, int]] = defaultdict(lambda: defaultdict(int))
        for needed, results in partial.items():
            for k in range(max(0, needed - to_come), min(n, needed) + 1):
                choices, into = comb(n, k), after[needed - k]
                for result, ways in results.items():
                    into[add(result, kind, k) if k else result] += ways * choices
            check_cases(sum(map(len, after.values())))
        partial = after
    return partial[0]


def shapes(size: int, groups: Sequence[int]) -> dict[tuple[int, ...], int]:
    """The ways to get each shape, from groups of these sizes."""
    partial: dict[tuple[int, ...], int] = {(): 1}
    to_come = sum(groups)
    for n, alike in Counter(groups).items():
        to_come -= n * alike
        after: dict[tuple[int, ...], int] = defaultdict(int)
        for before, count in partial.items():
            needed = size - sum(before)
            for taken in range(max(0, needed - to_come), needed + 1):
                for shape, choices in _even_shapes(taken, alike, n, n):
                    after[tuple(sorted(before + shape, reverse=True))] += count * choices
                    check_cases(len(after))
        partial = after
    return partial


def _even_shapes(size: int, groups: int, n: int, most: int) -> Iterator[tuple[Any, int]]:
    """Shapes from groups that all have n cards: choose which give the most, and so on down."""
    if size == 0:
        yield (), 1
    for k in range(min(most, size), 0, -1):
        if k * groups < size:
            return
        for tied in range(max(1, size - (k - 1) * groups), size // k + 1):
            choices = comb(groups, tied) * comb(n, k) ** tied
            for rest, count in _even_shapes(size - k * tied, groups - tied, n, k - 1):
                yield (k,) * tied + rest, choices * count


def splits(total: int, sizes: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Every way to write a total as one number for each size, none larger than its size.

    >>> list(splits(2, [1, 2]))
    [(0, 2), (1, 1)]
    """
    if not sizes:
        if total == 0:
            yield ()
        return
    for k in range(max(0, total - sum(sizes[1:])), min(sizes[0], total) + 1):
        for rest in splits(total - k, sizes[1:]):
            yield (k, *rest)


def ways(term: Term) -> int:
    return prod(comb(n, k) for n, k in term)


def check_cases(cases: int) -> None:
    if cases > MAX_CASES:
        raise CardkitError(
            f"That has over {MAX_CASES:,} cases, too many to count exactly. Estimate it instead: "
            "simulate(lambda rng: your_function(draw.deal(rng)), 10_000)."
        )
