"""Chance that comes from a seed alone, alike on every machine and every later Python."""

import secrets
from collections.abc import Iterable, Sequence
from numbers import Integral
from random import Random
from typing import TypeVar

from cardkit.errors import CardkitError, quoted

T = TypeVar("T")
Seed = int | str
MAX_SEED_LENGTH = 1000


def as_seed(seed: object) -> Seed:
    """The seed that was given, checked; or a fresh one in place of None."""
    if seed is None:
        return secrets.randbelow(10**12)
    if isinstance(seed, Integral) and abs(int(seed)) < 10**MAX_SEED_LENGTH:
        return int(seed)
    if isinstance(seed, str) and len(seed) <= MAX_SEED_LENGTH:
        return seed
    if isinstance(seed, Integral | str):
        raise CardkitError(f"That seed is too long. Use at most {MAX_SEED_LENGTH:,} characters.")
    raise CardkitError(f"A seed is a whole number or some text, such as 7, not {quoted(seed)}.")


def generator(seed: Seed, *purpose: object) -> Random:
    """A generator of its own for each use of a seed, so that one use cannot disturb another."""
    return Random("/".join(map(str, (seed, *purpose))).encode(errors="backslashreplace"))


# Of Random's methods, only random() promises the same numbers in later Pythons.
def pick(items: Sequence[T], rng: Random) -> T:
    """One of the items, each as likely as any other."""
    return items[int(rng.random() * len(items))]


def shuffled(items: Iterable[T], rng: Random) -> list[T]:
    """The items in a random order."""
    return sorted(items, key=lambda _: rng.random())
