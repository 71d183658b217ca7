"""The grammar's clauses, weighted by how readily a person would think of them.

Each row is a weight and the clauses that share it. Weights count only against their neighbors.
"""

from collections.abc import Iterable, Mapping
from itertools import combinations, permutations
from typing import TypeVar

import numpy as np

from cardkit.induction.inference.clauses import Clause, Term, last
from cardkit.induction.inference.terms import (
    AVERAGE,
    CARD,
    DOWN,
    FIRST,
    FOURTH,
    GAP,
    LAST,
    LENGTH,
    NEWER,
    OLDER,
    POSITION,
    PRIMES,
    RANKS,
    SECOND,
    SUITS,
    SUM,
    THIRD,
    TOTAL,
    UP,
    Subject,
    called,
    closing_run,
    count,
    next_suit,
    parity,
    extreme,
    unlike_last,
    recent_sum,
    unused,
)
from cardkit.induction.language.vocabulary import prime, square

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


def both_ways(clauses: Mapping[Clause, float] | Iterable[Clause], no: float = 1) -> Clauses:
    """The clauses and their opposites, which weigh `no` times as much."""
    yes = mix((1, clauses))
    return mix((1, yes), (no, {~clause: weight for clause, weight in yes.items()}))


def multiples(term: Term, divisors: Iterable[int] = (3, 4, 5, 6, 7, 10)) -> Clauses:
    """Small divisors are likelier, and so is a remainder of nothing."""
    return {
        (term % n).equals(r): (0.1 if r else 1) / (n - 1) ** 2
        for n in divisors
        for r in range(n if n < 6 else 1)
    }


def at_most(term: Term, limits: Iterable[int]) -> list[Clause]:
    return [term.compared("<=", limit) for limit in limits]


def ranges(term: Term, values: range) -> list[Clause]:
    return [term.between(low, high) for low, high in combinations(values, 2)]


def is_prime(term: Term) -> Clause:
    return term.test("prime({})", PRIMES)


def about(card: Subject) -> Clauses:
    """Questions about one card, each standing for its opposite too."""
    return mix(
        (30, [card.is_("red")]),
        (24, [card.is_("even")]),
        (13, [card.is_("face")]),
        (9, [card.is_("high")]),
        (3, at_most(card.rank, [6])),
        (4, at_most(card.rank, [2, 3, 4, 5, 8, 9, 11])),
        (8, map(card.suit.equals, SUITS)),
        (2, [card.suit.among(("spades", other)) for other in ("hearts", "diamonds")]),
        (2.5, [card.is_("prime")]),
        (2, map(card.rank.equals, (1, 13))),
        (1.5, map(card.rank.equals, range(2, 13))),
        (1, [(card.rank % 3).equals(0)]),
    )


def _same_group(other: str) -> Clause:
    mine, its = (card.suit.among(("spades", other)) for card in (CARD, LAST))
    text = f"({mine.text}) {{}} ({its.text})"
    return Clause(
        text.format("=="), text.format("!="), last, lambda c: mine.holds(()) == its.holds(c)
    )


def _comparisons(other: Subject) -> Clauses:
    return mix(
        (8, both_ways([CARD.shares("color", other)])),
        (5, both_ways([CARD.shares("suit", other)])),
        (4, both_ways([CARD.shares("parity", other)])),
        (1, both_ways([CARD.shares("rank", other)])),
        (1, both_ways([CARD.shares(fact, other) for fact in ("high", "face")])),
        (4, both_ways([CARD.rank.compared(sign, other.rank) for sign in "<>"])),
        (1, both_ways(at_most(abs(CARD.rank - other.rank), range(1, 6)))),
        (0.3, both_ways(multiples(CARD.rank + other.rank, [3]))),
    )


# The new card alone

RED, EVEN, FACE, HIGH, PRIME = map(CARD.is_, ("red", "even", "face", "high", "prime"))
ONE_SUIT = [CARD.suit.equals(suit) for suit in SUITS]
TWO_SUITS = [CARD.suit.among((a, b)) for a in ("spades", "clubs") for b in ("hearts", "diamonds")]
ONE_RANK = [CARD.rank.equals(rank) for rank in RANKS]
BANDS = [*ranges(CARD.rank, range(2, 13)), *both_ways(at_most(CARD.rank, range(2, 12)))]
NAMED_RANKS = [(1, 11, 12, 13), (1, 4, 9), (1, 2, 3, 5, 8, 13), (1, 2, 4, 8), (1, 3, 6, 10)]
NAMED_RANKS += [(1, 2, 3, 5, 7, 11, 13), (2, 3, 5, 7), (1, 13), (1, 2, 3, 4, 6, 12)]
OF_THE_CARD = mix(
    (13, both_ways([RED])),
    (13, ONE_SUIT),
    (5, [~clause for clause in ONE_SUIT]),
    (5, TWO_SUITS),
    (11, both_ways([EVEN])),
    (9, both_ways([FACE])),
    (6, both_ways([HIGH])),
    (2, both_ways(at_most(CARD.rank, [6]))),
    (6, both_ways(at_most(CARD.rank, [3, 4, 5, 8, 9]))),
    (1, both_ways(at_most(CARD.rank, [2, 11]))),
    (5, both_ways([PRIME], no=0.4)),
    (8, both_ways({c: c.masks[0].bit_count() for c in ranges(CARD.rank, range(2, 13))}, no=0.25)),
    (3, both_ways({ONE_RANK[0]: 2, ONE_RANK[12]: 1}, no=0.3)),
    (3, both_ways(ONE_RANK[1:12], no=0.5)),
    (3, both_ways(multiples(CARD.rank, (3, 4, 5)), no=0.4)),
    (2, both_ways(map(CARD.rank.among, NAMED_RANKS), no=0.4)),
)

KINDS = both_ways({RED: 3, EVEN: 1.5, FACE: 1.5, HIGH: 1, PRIME: 0.5})

# The new card against the last

SAME_COLOR, SAME_SUIT, SAME_PARITY, SAME_RANK, SAME_FACE, SAME_HALF = (
    CARD.shares(fact, LAST) for fact in ("color", "suit", "parity", "rank", "face", "high")
)
HIGHER, LOWER = (CARD.rank.compared(sign, LAST.rank) for sign in "><")
CYCLES = [next_suit(("spades", *rest)) for rest in permutations(SUITS[1:])]
_SIX = [card.rank.compared("<=", 6) for card in (CARD, LAST)]
_OTHER_KINDS = [
    CARD.shares("prime", LAST),
    (CARD.rank % 3).equals(LAST.rank % 3),
    Clause(
        "(card.rank <= 6) == (last.rank <= 6)",
        "(card.rank <= 6) != (last.rank <= 6)",
        last,
        lambda card: _SIX[0].holds(()) == _SIX[1].holds(card),
    ),
]
_BRIDGE = ("clubs", "diamonds", "hearts", "spades")
_SUIT_ORDER = [
    Term(f"({', '.join(_BRIDGE)}).index({card.suit.text})", card.look, value)
    for card, value in (
        (CARD, lambda _: np.array([_BRIDGE.index(suit) for suit in SUITS]).repeat(13)),
        (LAST, lambda card: _BRIDGE.index(card.suit)),
    )
]
_DIVIDES = [(CARD.rank % LAST.rank).equals(0), (LAST.rank % CARD.rank).equals(0)]
_FACTORS = [
    *_DIVIDES,
    Clause(
        either := " or ".join(clause.text for clause in _DIVIDES),
        f"not ({either})",
        last,
        lambda card: _DIVIDES[0].holds(card) | _DIVIDES[1].holds(card),
    ),
    Clause(
        common := "any(card.rank % n == 0 and last.rank % n == 0 for n in (2, 3, 5, 7, 11, 13))",
        f"not {common}",
        last,
        lambda card: np.gcd(CARD.rank.value(()), card.rank) > 1,
    ),
]


def _moves(steps: Term, rise: Term) -> Clauses:
    """Ways to go up or to go down: round the corner from king to ace, or not."""
    return mix(
        (4, {steps.between(1, k): 1 / (1 + abs(k - 3)) for k in range(2, 8)}),
        (1, [steps.between(0, k) for k in range(1, 7)]),
        (3, {steps.equals(k): 1 / k**2 for k in range(1, 7)}),
        (2, [rise.between(1, k) for k in range(1, 7)]),
        (0.5, [rise.between(0, k) for k in range(1, 7)]),
        (0.7, both_ways(at_most(rise, range(1, 7)))),
        (0.3, [*ranges(steps, range(2, 7)), *map(rise.equals, range(2, 6))]),
    )


RISES, FALLS = _moves(UP, CARD.rank - LAST.rank), _moves(DOWN, LAST.rank - CARD.rank)
GAPS = mix(
    (8, both_ways({GAP.compared("<=", k): 1 / (1 + abs(k - 2.5)) for k in range(1, 9)})),
    (3.5, {GAP.between(1, k): 1 / k for k in range(1, 7)}),
    (1, map(GAP.equals, range(2, 8))),
    (
        1,
        both_ways(
            [
                UP.among(sorted({*range(a, k + 1), *range(13 - k, 13)}))
                for a in (0, 1)
                for k in range(1, 5)
            ],
            no=0.3,
        ),
    ),
    (0.4, [UP.among((k, 13 - k)) for k in range(2, 7)]),
    (0.7, ranges(GAP, range(2, 8))),
    (0.6, both_ways([is_prime(GAP)], no=0.2)),
    (0.4, both_ways(multiples(GAP, (3, 4, 5)), no=0.3)),
)
ARITHMETIC = mix(
    (4, both_ways({SUM.compared("<=", k): 1 / (2 + abs(k - 13)) for k in range(7, 22)})),
    (3, both_ways(multiples(SUM), no=0.3)),
    (1.5, both_ways([is_prime(SUM)], no=0.2)),
    (0.7, map(SUM.equals, range(10, 16))),
    (1, [SUM.between(a, b) for a in range(7, 15) for b in range(max(a + 2, 13), 22)]),
    (0.7, both_ways(at_most(CARD.fact("value") + LAST.fact("value"), range(9, 17)))),
    (0.8, both_ways([parity(CARD.rank * LAST.rank), *multiples(CARD.rank * LAST.rank, [3, 4])])),
    (
        0.6,
        both_ways(
            at_most(
                CARD.rank * LAST.rank,
                [n - d for n in (20, 24, 30, 36, 40, 50, 60, 100) for d in (0, 1)],
            )
        ),
    ),
    (1.5, both_ways(_FACTORS, no=0.5)),
    (
        0.5,
        [
            a.rank.compared(s, b.rank * 2)
            for a, b in permutations((CARD, LAST))
            for s in ("==", "<", "<=", ">", ">=")
        ],
    ),
    (0.3, [(CARD.rank % 13).equals(LAST.rank * k % 13) for k in (2, 3)]),
    (0.3, [(CARD.rank % n).equals((LAST.rank + k) % n) for n in (3, 4, 5) for k in (1, n - 1)]),
)


def _against_last(same: float) -> Clauses:
    return mix(
        (13, both_ways([~SAME_COLOR], no=same)),
        (10, both_ways([~SAME_SUIT], no=same)),
        (9, both_ways([~SAME_PARITY], no=same)),
        (3.5 * same, [SAME_RANK]),
        (1.3, [~SAME_RANK]),
        (3, both_ways([~SAME_FACE], no=same / 2)),
        (3, both_ways([~SAME_HALF], no=same / 2)),
        (1.5, both_ways([~clause for clause in _OTHER_KINDS], no=0.3)),
        (3 - 2 * same, both_ways([~_same_group("hearts"), ~_same_group("diamonds")], no=same)),
        (8, [HIGHER, ~LOWER]),
        (3 + 4 * same, [LOWER, ~HIGHER]),
        (8 - 5 * same, CYCLES),
        (0.6, both_ways([_SUIT_ORDER[0].compared(sign, _SUIT_ORDER[1]) for sign in "<>"])),
        (4, RISES),
        (2, FALLS),
        (12, GAPS),
        (7, ARITHMETIC),
    )


# Alone, "the same color" makes a dull rule. As a part of a rule it is as good as "the other".
AGAINST_LAST, PARTS_AGAINST_LAST = _against_last(same=0.04), _against_last(same=1)
PLAIN = mix(
    (5, both_ways([SAME_COLOR])),
    (4, both_ways([SAME_SUIT])),
    (3, both_ways([SAME_PARITY])),
    (4, both_ways([HIGHER, LOWER])),
    (1, both_ways([SAME_RANK])),
)

# The new card against more of the line. The key is how many cards the line needs for it.


def _totals(term: Term, limits: range) -> Clauses:
    total = CARD.rank + term
    return mix(
        (3, both_ways([parity(total)])),
        (3, both_ways(multiples(total), no=0.4)),
        (3, both_ways(at_most(total, limits))),
        (0.5, [is_prime(total)]),
        (0.5, [(CARD.rank % 13).equals(term % 13)]),
    )


_BETWEEN = [
    Clause(
        text := f"min(last.rank, line[-2].rank) {s} card.rank {s} max(last.rank, line[-2].rank)",
        f"not {text}",
        NEWER.look,
        ((CARD.rank - NEWER.rank) * (CARD.rank - OLDER.rank)).compared(s, 0).holds,
    )
    for s in ("<", "<=")
]
_LAST_GAP = abs(NEWER.rank - OLDER.rank)
FURTHER_BACK = {
    1: mix(
        (3, both_ways({unused("suit", 2): 2, unused("suit", 3): 2, unused("color", 2): 0.3}, 0.2)),
        (3, both_ways([unused("rank", n) for n in (2, 3, 4, 5)], no=0.2)),
        (3, [unused("rank")]),
        (
            0.5,
            [
                Clause(
                    "card not in line",
                    "card in line",
                    frozenset,
                    lambda seen: np.bincount([c.index for c in seen], minlength=52) == 0,
                )
            ],
        ),
        (
            2,
            both_ways(
                [extreme("suit", SUITS, min), extreme("color", ("red", "black"), min)], no=0.2
            ),
        ),
        (0.5, both_ways([extreme("suit", SUITS, max)])),
        (2, _totals(recent_sum("rank", 2, strict=False), range(14, 31))),
        (2, both_ways([parity(TOTAL + CARD.rank)])),
        (3, both_ways(multiples(TOTAL + CARD.rank), no=0.5)),
        (0.3, [(CARD.rank % 13).equals(TOTAL % 13)]),
        (1, both_ways([CARD.rank.compared(sign, AVERAGE) for sign in "<>"])),
        (2, _comparisons(FIRST)),
        (1, both_ways([parity(CARD.rank + POSITION)])),
        (1.5, both_ways(multiples(CARD.rank + POSITION, (3, 4, 5)), no=0.3)),
        (
            1.5,
            [(CARD.rank % n).equals(place % n) for n in (3, 4, 13) for place in (POSITION, LENGTH)],
        ),
        (
            1,
            both_ways(
                [
                    CARD.rank.compared(sign, place)
                    for sign in "<>"
                    for place in (POSITION, POSITION % 13, LENGTH % 13 + 1)
                ]
            ),
        ),
        (0.3, [(POSITION % CARD.rank).equals(0)]),
    ),
    2: mix(
        (10, _comparisons(SECOND)),
        (4, _totals(recent_sum("rank", 2, strict=True), range(14, 31))),
        (2, both_ways(_BETWEEN)),
        (2.5, both_ways({unlike_last("suit", 2): 2, unlike_last("rank", 2): 1}, no=0.3)),
        (
            1,
            both_ways(
                [
                    x.compared(s, _LAST_GAP)
                    for s in ("<", ">", "==")
                    for x in (CARD.rank, abs(CARD.rank - NEWER.rank))
                ]
            ),
        ),
    ),
    3: mix(
        (4, _comparisons(THIRD)),
        (2, both_ways([unlike_last("suit", 3), unlike_last("rank", 3)], no=0.2)),
        (1, _totals(recent_sum("rank", 3, strict=True), range(24, 36))),
    ),
    4: mix((1, both_ways([CARD.shares(fact, FOURTH) for fact in ("color", "suit", "parity")]))),
}

# Questions with two answers, each standing for its opposite too

OF_THE_STEP = mix(
    (5, [SAME_COLOR]),
    (4, [SAME_SUIT]),
    (2, [SAME_PARITY]),
    (4, [HIGHER, LOWER]),
    (0.5, [SAME_RANK]),
    (1, at_most(GAP, range(1, 7))),
    (0.5, at_most(SUM, range(9, 17))),
)


def _among_first(place: Term, k: int, period: int) -> Clause:
    return (place % period).between(0, 0) if k == 1 else (place % period).compared("<", k)


_SKIPPING_STARTER = LENGTH - 1
_GROWING = "even(count(n * (n + 1) // 2 < position for n in range(1, 30)))"
OF_THE_POSITION = mix(
    (10, [parity(POSITION)]),
    (
        9,
        {
            (POSITION % n).equals(r): (2 if r < 2 else 1) / n**3
            for n in range(3, 11)
            for r in range(n)
            if n < 6 or r < 2
        },
    ),
    (
        7,
        {
            _among_first(x, k, 2 * k): 1 / k**1.5
            for k in (2, 3, 4, 5, 6, 7, 10)
            for x in (LENGTH, _SKIPPING_STARTER)
        },
    ),
    (0.7, [_among_first(POSITION, k, 2 * k) for k in (3, 4, 5)]),
    (
        1.5,
        [
            _among_first(x, k, n)
            for n in (5, 6, 7)
            for k in range(2, n - 1)
            if n != 2 * k
            for x in (LENGTH, _SKIPPING_STARTER)
        ],
    ),
    (1.5, [called("prime", POSITION, prime)]),
    (0.7, [called("square", POSITION, square), called("prime", LENGTH, prime)]),
    (
        0.5,
        [
            POSITION.among((1, 2, 3, 5, 8, 13, 21, 34, 55, 89)),
            POSITION.among((1, 2, 4, 8, 16, 32, 64)),
        ],
    ),
    (0.3, [called("square", POSITION * 8 + 1, square), called("square", LENGTH * 8 + 1, square)]),
    (
        0.3,
        [
            Clause(
                _GROWING,
                f"not {_GROWING}",
                len,
                lambda size: sum(n * (n + 1) // 2 <= size for n in range(1, 30)) % 2 == 0,
            )
        ],
    ),
    (1.5, at_most(POSITION, [*range(3, 14), 15, 20])),
)
COUNTS = {word: count(word) for word in ("red", "black", "face", "odd", "even", "high", *SUITS)}
RUNS = {fact: closing_run(fact) for fact in ("color", "suit", "parity")}
_BALANCE = Term("count(red) - count(black)", lambda line: 2 * COUNTS["red"].look(line) - len(line))
OF_THE_LINE = mix(
    (6, {run.compared(">=", k): 1 / k**2 for run in RUNS.values() for k in (2, 3, 4, 5)}),
    (1, map(parity, RUNS.values())),
    (3, [parity(COUNTS[word]) for word in ("red", "black", "face")]),
    (1.5, map(parity, COUNTS.values())),
    (3, [parity(TOTAL)]),
    (0.8, [*((TOTAL % n).equals(0) for n in (3, 4, 5)), called("prime", TOTAL, prime)]),
    (0.6, [(COUNTS[word] % 3).equals(0) for word in ("red", "black", "face")]),
    (
        1.5,
        [
            _BALANCE.compared(">", 0).worded(
                "count(red) > count(black)", "count(red) <= count(black)"
            ),
            _BALANCE.compared("<", 0).worded(
                "count(red) < count(black)", "count(red) >= count(black)"
            ),
        ],
    ),
    (0.5, [COUNTS[word].compared(">=", k) for word in ("face", *SUITS) for k in (1, 3)]),
    (0.7, map(FIRST.is_, ("red", "even"))),
    (
        1.5,
        mix(
            (1, [parity(recent_sum("rank", n, strict=False)) for n in (2, 3)]),
            (1, at_most(recent_sum("rank", 2, strict=False), range(9, 17))),
        ),
    ),
)
_TWO, _THREE = (recent_sum("rank", n, strict=True) for n in (2, 3))
_REDS = Term("last.red + line[-2].red + line[-3].red", recent_sum("red", 3, strict=True).look)
OF_EARLIER_CARDS = {
    2: mix(
        (5, [NEWER.shares("color", OLDER)]),
        (3, [NEWER.shares("suit", OLDER)]),
        (3, [NEWER.shares("parity", OLDER)]),
        (0.5, [NEWER.shares(fact, OLDER) for fact in ("rank", "face", "high")]),
        (5, [NEWER.rank.compared(sign, OLDER.rank) for sign in "<>"]),
        (3, map(SECOND.is_, ("red", "even"))),
        (1, map(SECOND.is_, ("face", "high"))),
        (2, [*at_most(_TWO, range(9, 18)), is_prime(_TWO)]),
        (0.7, at_most(_LAST_GAP, range(1, 7))),
    ),
    3: mix(
        (3, map(THIRD.is_, ("red", "even"))),
        (1, map(THIRD.is_, ("face", "high"))),
        (1.5, [_REDS.compared(">=", 2)]),
        (1, [_REDS.among((0, 3)), parity(_REDS)]),
        (1, [parity(_THREE)]),
        (1, at_most(_THREE, range(18, 25))),
    ),
}
