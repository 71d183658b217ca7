"""Rummy's deadwood over every hand at once: exactly, or in bulk with NumPy.

A meld is three or four cards of a rank, or a run of three or more in a suit, ace low. Deadwood is
the least total of the cards left over, counting aces as 1 and courts as 10.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import TYPE_CHECKING, Any

from cardkit.card import PACK, cards
from cardkit.chance import Seed, as_seed, generator
from cardkit.errors import CardkitError
from cardkit.inputs import whole
from cardkit.probability.distribution import Distribution
from cardkit.probability.outcomes import limited

if TYPE_CHECKING:
    from numpy.typing import NDArray

MAX_SIZE = 11
MAX_BULK_SIZE = 13
MAX_DEALS = 10_000_000
WIDTH = 40  # bits, enough for any number of hands of MAX_SIZE cards
CHUNK = 32_768  # hands at a time, to stay within the processor's cache

Runs = tuple[int, ...]  # for each suit, the length of its open run: 0, 1, 2, or 3 for "3 or more"
Costs = tuple[tuple[Runs, int], ...]  # the least deadwood so far, for each choice of open runs
NO_RUNS = (0, 0, 0, 0)


def deadwood_distribution(size: int) -> Distribution:
    """The deadwood of a dealt hand, over all hands of this size.

    >>> deadwood_distribution(6).ways(0)
    4010
    """
    return _distribution(whole(size, "The number of cards", 0, MAX_SIZE))


@cache
def _distribution(size: int) -> Distribution:
    """Build all hands a rank at a time, treating as one those whose futures are alike.

    All that matters about the lower ranks is how many cards they used and what each choice of
    open runs has cost. The cost that all choices share goes into a polynomial, packed into an
    integer, whose coefficient of x**d is the number of hands with d deadwood so far.
    """
    hands: dict[tuple[int, Costs], int] = {(0, ((NO_RUNS, 0),)): 1}
    for rank in range(1, 14):
        after: dict[tuple[int, Costs], int] = defaultdict(int)
        for (used, costs), polynomial in hands.items():
            for held in product((0, 1), repeat=4):
                if 0 <= (left := size - used - sum(held)) <= 4 * (13 - rank):
                    shared, rest = _step(costs, held, min(rank, 10), left, 13 - rank)
                    after[size - left, rest] += polynomial << shared * WIDTH
        hands = after
    every = sum(hands.values())
    return Distribution._of({d: (every >> d * WIDTH) % 2**WIDTH for d in range(10 * size + 1)})


def _step(costs: Costs, held: Runs, value: int, cards: int, ranks: int) -> tuple[int, Costs]:
    """Take in the cards held of one rank, with this many cards and ranks still to come."""
    best: dict[Runs, int] = {}
    for runs, cost in costs:
        for longer, loose, cards_needed, ranks_needed in _choices(runs, held):
            if cards_needed <= cards and ranks_needed <= ranks:
                total = cost + loose * value
                best[longer] = min(total, best.get(longer, total))
    shared = min(best.values())
    if not (cards and ranks):
        return shared, ((NO_RUNS, 0),)
    # Suits are alike, so put them in a standard order.
    columns = list(zip(*best, strict=True))
    columns.sort(key=sorted)
    rows = zip(zip(*columns, strict=True), best.values(), strict=True)
    return shared, tuple(sorted((runs, cost - shared) for runs, cost in rows))


@cache
def _choices(runs: Runs, held: Runs) -> list[tuple[Runs, int, int, int]]:
    """Each way to add held cards to runs: the new runs, the cards left loose, and what is owed."""
    found = []
    for added in product(*(range(has + 1) for has in held)):
        pairs = list(zip(runs, added, strict=True))
        if all(adds or length in (0, 3) for length, adds in pairs):  # a short run must go on
            longer = tuple(min(length + 1, 3) if adds else 0 for length, adds in pairs)
            loose, owed = sum(held) - sum(added), [-length % 3 for length in longer]
            found.append((longer, loose if loose < 3 else 0, sum(owed), max(owed)))
    return found


def deal_many(size: int, deals: int, seed: Seed | None = None) -> NDArray[Any]:
    """Random hands as an array with a row for each, holding each card's place in PACK."""
    import numpy as np

    size = whole(size, "The number of cards", 0, len(PACK))
    deals = whole(deals, "The number of deals", 1, MAX_DEALS)
    # The raw bits of a NumPy generator, unlike its shuffles, are the same in every version.
    bits = np.random.PCG64(int(generator(as_seed(seed), "deals").random() * 2**53))
    hands = np.empty((deals, size), np.int8)
    for start in range(0, deals, CHUNK):
        rows = hands[start : start + CHUNK]
        rows[:] = bits.random_raw((len(rows), len(PACK))).argsort()[:, :size]
    return hands


def deadwoods(hands: Iterable[Any]) -> NDArray[Any]:
    """The deadwood of each of many hands of one size: an array from deal_many, or lists of cards.

    >>> deadwoods(["KC KD AD", "KC KD KH", "QC KC AC"]).tolist()
    [21, 0, 21]
    """
    import numpy as np

    if not isinstance(hands, np.ndarray):
        several = isinstance(hands, Iterable) and not isinstance(hands, str)
        rows = [[card.index for card in cards(hand)] for hand in limited(hands)] if several else []
        hands = np.array(rows if len(set(map(len, rows))) == 1 else [], np.int8)
    if hands.ndim != 2 or hands.dtype.kind not in "iu" or hands.shape[1] > MAX_BULK_SIZE:
        raise CardkitError(
            f"Give a list of hands that are all one size, of at most {MAX_BULK_SIZE} cards, "
            "or an array from deal_many()."
        )
    if hands.size and not 0 <= hands.min() <= hands.max() < len(PACK):
        raise CardkitError("Deadwood is for the 52 cards, numbered 0 to 51. Take out any others.")
    result = np.empty(len(hands), np.int64)
    for start in range(0, len(hands), CHUNK):
        columns = hands[start : start + CHUNK].T
        masks, twice = np.zeros((2, columns.shape[1]), np.int64)  # a bit for each card held
        for column in columns:
            bit = 1 << column.astype(np.int64)
            twice |= masks & bit
            masks |= bit
        if twice.any():
            raise CardkitError(
                f"Hand {start + twice.argmax()} (from 0) holds a card twice. Deal from one pack."
            )
        a, b, c, d = suits = np.array([masks >> 13 * suit & 8191 for suit in range(4)], np.int16)
        result[start : start + CHUNK] = _least(suits, a & b & (c | d) | c & d & (a | b))
    return result


def _least(suits: NDArray[Any], sets: NDArray[Any]) -> NDArray[Any]:
    """The least deadwood, from each suit's ranks as bits and the ranks that could make a set."""
    import numpy as np

    best: NDArray[Any] = _loose().take(suits).sum(axis=0, dtype=np.int16)
    rows = np.flatnonzero(sets)
    suits, sets = suits[:, rows], sets[rows]
    while len(rows):
        rank = sets & -sets  # the lowest; try each set of it, and then go on without it
        sets = sets ^ rank
        holds = (suits & rank) > 0
        best[rows] = np.minimum(best[rows], _least(suits & ~rank, sets))
        if len(four := np.flatnonzero(holds.all(axis=0))):
            for spared in range(4):
                left = suits[:, four] & ~rank[four]
                left[spared] |= rank[four]
                best[rows[four]] = np.minimum(best[rows[four]], _least(left, sets[four]))
        more = np.flatnonzero(sets)
        rows, suits, sets = rows[more], suits[:, more], sets[more]
    return best


@cache
def _loose() -> NDArray[Any]:
    """For each of the 8,192 holdings in one suit, the value of the cards that are in no run."""
    import numpy as np

    held = np.arange(8192)
    starts = held & held >> 1 & held >> 2
    loose = held & ~(starts | starts << 1 | starts << 2)
    return np.array(sum((loose >> r & 1) * min(r + 1, 10) for r in range(13)), np.int16)
