"""The local clauses: those about the new card, alone or against the last card.

Each row is a weight and the clauses that share it: how readily a person would think of them.
"""

from itertools import permutations, product

import numpy as np

from cardkit.induction.inference.card_and_line_terms import (
    CARD,
    GAP,
    LAST,
    RANKS,
    SUITS,
    SUM,
    UP,
    is_even,
    is_prime,
)
from cardkit.induction.inference.clauses import Clause, Term, either, last
from cardkit.induction.inference.weighted_choices import (
    Clauses,
    at_most,
    both_ways,
    mix,
    multiples,
    ranges,
)
from cardkit.induction.language.vocabulary import after

# The new card alone

RED, EVEN, FACE, HIGH, PRIME = map(CARD.is_, ("red", "even", "face", "high", "prime"))
KINDS = both_ways({RED: 3, EVEN: 1.5, FACE: 1.5, HIGH: 1, PRIME: 0.5})
ONE_SUIT = [CARD.suit.equals(suit) for suit in SUITS]
TWO_SUITS = [CARD.suit.among(two) for two in product(("spades", "clubs"), ("hearts", "diamonds"))]
ONE_RANK = [CARD.rank.equals(rank) for rank in RANKS]
RANGES = ranges(CARD.rank, range(2, 13))
BANDS = [*RANGES, *both_ways(at_most(CARD.rank, range(2, 12)))]
NAMED_RANKS = [
    (1, 11, 12, 13),  # letters
    (1, 13),
    (1, 4, 9),
    (1, 2, 4, 8),
    (1, 3, 6, 10),  # triangular numbers
    (1, 2, 3, 5, 8, 13),  # Fibonacci numbers
    (1, 2, 3, 4, 6, 12),  # divisors of 12
    (2, 3, 5, 7),
    (1, 2, 3, 5, 7, 11, 13),  # for those who call 1 a prime
]
OF_THE_SUIT = mix(
    (13, both_ways([RED])),
    (18, both_ways(ONE_SUIT, no=0.4)),
    (5, TWO_SUITS),
)
OF_THE_RANK = mix(
    (11, both_ways([EVEN])),
    (9, both_ways([FACE])),
    (6, both_ways([HIGH])),
    (2, both_ways(at_most(CARD.rank, [6]))),
    (6, both_ways(at_most(CARD.rank, [3, 4, 5, 8, 9]))),
    (1, both_ways(at_most(CARD.rank, [2, 11]))),
    (5, both_ways([PRIME], no=0.4)),
    (8, both_ways({clause: clause.masks[0].bit_count() for clause in RANGES}, no=0.25)),
    (4, both_ways({ONE_RANK[0]: 3, ONE_RANK[12]: 1}, no=0.25)),
    (3, both_ways(ONE_RANK[1:12], no=0.5)),
    (3, both_ways(multiples(CARD.rank, (3, 4, 5)), no=0.4)),
    (2, both_ways(map(CARD.rank.among, NAMED_RANKS), no=0.4)),
)
OF_THE_CARD = mix((3, OF_THE_SUIT), (5, OF_THE_RANK))

# The new card against the last


def alike(a: Clause, b: Clause) -> Clause:
    """Both hold, or neither."""
    return Term(f"({a.text})", a.look, a.holds).equals(Term(f"({b.text})", b.look, b.holds))


def next_suit(cycle: tuple[str, ...]) -> Clause:
    text = f"after(last.suit, ({', '.join(cycle)}))"
    return CARD.suit.equals(Term(text, last, lambda card: str(after(card.suit, cycle))))


DOWN = Term("steps(card, last)", last, ((LAST.rank - CARD.rank) % 13).value)
SAME_COLOR, SAME_SUIT, SAME_PARITY, SAME_RANK, SAME_FACE, SAME_HALF = (
    CARD.shares(fact, LAST) for fact in ("color", "suit", "parity", "rank", "face", "high")
)
HIGHER, LOWER = (CARD.rank.compared(sign, LAST.rank) for sign in "><")
CYCLES = [next_suit(("spades", *rest)) for rest in permutations(SUITS[1:])]
PLAIN = mix(
    (5, both_ways([SAME_COLOR])),
    (4, both_ways([SAME_SUIT])),
    (3, both_ways([SAME_PARITY])),
    (4, both_ways([HIGHER, LOWER])),
    (1, both_ways([SAME_RANK])),
)
SAME_GROUP = [
    alike(*(card.suit.among(("spades", partner)) for card in (CARD, LAST)))
    for partner in ("hearts", "diamonds")
]
SAME_KIND = mix(
    (2, [CARD.shares("prime", LAST)]),
    (2, [(CARD.rank % n).equals(LAST.rank % n) for n in (3, 4)]),
    (2, [alike(*(card.rank.compared("<=", 6) for card in (CARD, LAST)))]),
    (1, [alike(*(c.rank.compared("<=", k) for c in (CARD, LAST))) for k in (3, 4, 5, 8, 9)]),
    (0.5, [((CARD.rank - 1) // n).equals((LAST.rank - 1) // n) for n in (3, 4, 5)]),
)
BRIDGE_ORDER = [card.suit_in(("clubs", "diamonds", "hearts", "spades")) for card in (CARD, LAST)]


def _moves(steps: Term, rise: Term) -> Clauses:
    """Ways to go up, or to go down: round the corner between king and ace, or not."""
    return mix(
        (4, {steps.between(1, k): 1 / (1 + abs(k - 3)) for k in range(2, 8)}),
        (1, [steps.between(0, k) for k in range(1, 7)]),
        (3, {steps.equals(k): 1 / k**2 for k in range(1, 7)}),
        (2, [rise.between(1, k) for k in range(1, 7)]),
        (0.5, [rise.between(0, k) for k in range(1, 7)]),
        (0.7, both_ways(at_most(rise, range(1, 7)))),
        (0.3, [*ranges(steps, range(2, 7)), *map(rise.equals, range(2, 6))]),
    )


def _round_the_corner(least: int, most: int) -> Clause:
    return UP.among([step for step in range(13) if least <= min(step, 13 - step) <= most])


RISES, FALLS = _moves(UP, CARD.rank - LAST.rank), _moves(DOWN, LAST.rank - CARD.rank)
GAPS = mix(
    (8, both_ways({GAP.compared("<=", k): 1 / (1 + abs(k - 2.5)) for k in range(1, 9)})),
    (4.5, {GAP.between(1, k): 1 / k if k > 2 else 1 for k in range(1, 7)}),
    (1, map(GAP.equals, range(2, 8))),
    (1, both_ways([_round_the_corner(a, b) for a, b in product((0, 1), range(1, 5))], no=0.3)),
    (0.4, [_round_the_corner(k, k) for k in range(2, 7)]),
    (0.7, ranges(GAP, range(2, 8))),
    (0.6, both_ways([is_prime(GAP)], no=0.2)),
    (0.4, both_ways(multiples(GAP, (3, 4, 5)), no=0.3)),
)

PRODUCT = CARD.rank * LAST.rank
DIVIDES = [(CARD.rank % LAST.rank).equals(0), (LAST.rank % CARD.rank).equals(0)]
COMMON_FACTOR = Clause.of(
    "any(card.rank % n == 0 and last.rank % n == 0 for n in (2, 3, 5, 7, 11, 13))",
    last,
    lambda card: np.gcd(CARD.rank.value(()), card.rank) > 1,
)
DOUBLES = [
    one.rank.compared(sign, other.rank * 2)
    for one, other in permutations((CARD, LAST))
    for sign in ("==", ">=", ">")
]
ROUND_NUMBERS = (20, 24, 30, 36, 40, 50, 60, 100)
ARITHMETIC = mix(
    (4, both_ways({SUM.compared("<=", k): 1 / (2 + abs(k - 13)) for k in range(7, 22)})),
    (3, both_ways(multiples(SUM), no=0.3)),
    (1.5, both_ways([is_prime(SUM)], no=0.2)),
    (0.7, map(SUM.equals, range(10, 16))),
    (1, [SUM.between(a, b) for a in range(7, 15) for b in range(max(a + 2, 13), 22)]),
    (0.7, both_ways(at_most(CARD.fact("value") + LAST.fact("value"), range(9, 17)))),
    (0.8, both_ways([is_even(PRODUCT), *multiples(PRODUCT, [3, 4])])),
    (0.6, both_ways(PRODUCT.compared(*test) for test in product("<>", ROUND_NUMBERS))),
    (1.5, both_ways([*DIVIDES, either(*DIVIDES), COMMON_FACTOR], no=0.5)),
    (0.5, both_ways(DOUBLES, no=0.5)),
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
        (6, both_ways([~SAME_FACE, ~SAME_HALF], no=same / 2)),
        (1.5, both_ways({~clause: weight for clause, weight in SAME_KIND.items()}, no=0.3)),
        (3 - 2 * same, both_ways([~clause for clause in SAME_GROUP], no=same)),
        (8, [HIGHER, ~LOWER]),
        (2.5 + 4.5 * same, [LOWER, ~HIGHER]),
        (8 - 5 * same, both_ways(CYCLES, no=0.03)),
        (0.6, both_ways([BRIDGE_ORDER[0].compared(sign, BRIDGE_ORDER[1]) for sign in "<>"])),
        (4, RISES),
        (2, FALLS),
        (12, GAPS),
        (7, ARITHMETIC),
    )


# As a whole rule, "keep the color" is too dull to be likely. As part of one it is not.
AGAINST_LAST, PARTS_AGAINST_LAST = _against_last(same=0.04), _against_last(same=1)
