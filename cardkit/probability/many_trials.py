"""Running many trials, here or on an executor, with the same outcomes either way."""

import pickle
import random
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any

from cardkit.chance import Seed, generator
from cardkit.errors import CardkitError, quoted
from cardkit.probability.outcomes import plain
from cardkit.probability.progress import progress_bar

Trial = Callable[[random.Random], Any]
JOBS = 100


def run(
    trial: Trial, trials: int, seed: Seed, executor: Executor | None, progress: bool | None
) -> list[Any]:
    """The outcomes in order; after an interruption, those that came before it."""
    outcomes: list[Any] = []
    # A million equal fractions or tuples of counts are kept as one.
    shared = lru_cache(10_000, typed=True)(lambda outcome: outcome)
    if executor is None:
        source = _outcomes(trial, seed, _blocks(trials))
    else:
        source = _remote(trial, seed, trials, executor)
    before = random.getstate()
    try:
        with closing(source), progress_bar(trials, show=progress) as advance:
            for outcome in source:
                if type(outcome) is Fraction or _counts(outcome):
                    outcome = shared(outcome)
                outcomes.append(outcome)
                advance(1)
    except KeyboardInterrupt:
        if not outcomes:
            raise
    if executor is None and random.getstate() != before:
        warnings.warn(
            "The trial used the random module, so its seed will not repeat it. "
            "Use the rng that it is given: rng.random(), not random.random().",
            stacklevel=3,
        )
    return outcomes


def _counts(outcome: Any) -> bool:
    return type(outcome) is tuple and all(type(part) is int for part in outcome)


def _blocks(trials: int) -> Iterator[range]:
    """The trials that share a generator, which is slow to make.

    Blocks start small, so that a few slow trials can still be shared out. They never depend on
    the executor or on the number of trials, so a longer run begins as a shorter one did.
    """
    start = 0
    while start < trials:
        size = max(1, min(start // 64, 1000))
        yield range(start, min(start + size, trials))
        start += size


def _outcomes(trial: Trial, seed: Seed, blocks: Iterable[range]) -> Any:
    for block in blocks:
        rng = generator(seed, "trials", block.start)
        for _ in block:
            yield plain(trial(rng))


def _remote(trial: Trial, seed: Seed, trials: int, executor: Executor) -> Any:
    if not hasattr(executor, "submit"):
        raise CardkitError(
            f"{quoted(executor)} is not an executor. Give one such as ProcessPoolExecutor()."
        )
    jobs: list[list[range]] = []
    for block in _blocks(trials):
        if not jobs or block.start - jobs[-1][0].start >= trials / JOBS:
            jobs.append([])
        jobs[-1].append(block)
    local = isinstance(executor, ThreadPoolExecutor)
    work = partial(_job, trial) if local else partial(_packed_job, _pack(trial))
    waiting: deque[Any] = deque()
    try:
        waiting.extend(executor.submit(work, seed, job) for job in jobs)
        while waiting:
            result = waiting.popleft().result()
            yield from result if local else pickle.loads(result)
    finally:
        for future in waiting:
            future.cancel()


def _job(trial: Trial, seed: Seed, blocks: list[range]) -> list[Any]:
    return list(_outcomes(trial, seed, blocks))


def _packed_job(trial: bytes, seed: Seed, blocks: list[range]) -> bytes:
    return _pack(_job(pickle.loads(trial), seed, blocks))


def _pack(value: object) -> bytes:
    """Plain pickle sends a function by name, which is no use for one written in a notebook."""
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps(value))
    except (pickle.PicklingError, TypeError) as error:
        raise CardkitError(
            f"The trial or its outcome cannot be sent to another process ({error}). "
            "Keep widgets and open files out of it, or leave out executor=."
        ) from None
