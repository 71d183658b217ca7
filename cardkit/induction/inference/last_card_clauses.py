"""The local clauses: those about the new card, alone or against the last card.

Each row is a weight and the clauses that share it: how readily a person would think of them.
"""

from itertools import permutations, product

from cardkit.induction.inference.clauses import Clause, among, between, either, is_, is_even, shares
from cardkit.induction.inference.weighted_choices import (
    Clauses,
    at_most,
    both_ways,
    each,
    mix,
    multiples,
    ranges,
)

SUITS = ("spades", "hearts", "diamonds", "clubs")
RANKS = range(1, 14)

# The new card alone

RED, EVEN, FACE, HIGH, PRIME = (is_("card", k) for k in ("red", "even", "face", "high", "prime"))
KINDS = both_ways({RED: 3, EVEN: 1.5, FACE: 1.5, HIGH: 1, PRIME: 0.5})
ONE_SUIT = each("card.suit == {}", SUITS)
TWO_SUITS = each("card.suit in ({}, {})", ("spades", "clubs"), ("hearts", "diamonds"))
ONE_RANK = each("card.rank == {}", RANKS)
RANGES = ranges("card.rank", range(2, 13))
BANDS = [*RANGES, *both_ways(at_most("card.rank", range(2, 12)))]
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
    (2, both_ways(at_most("card.rank", [6]))),
    (6, both_ways(at_most("card.rank", [3, 4, 5, 8, 9]))),
    (1, both_ways(at_most("card.rank", [2, 11]))),
    (5, both_ways([PRIME], no=0.4)),
    (8, both_ways({clause: clause.masks[0].bit_count() for clause in RANGES}, no=0.25)),
    (4, both_ways({ONE_RANK[0]: 3, ONE_RANK[12]: 1}, no=0.25)),
    (3, both_ways(ONE_RANK[1:12], no=0.5)),
    (3, both_ways(multiples("card.rank", (3, 4, 5)), no=0.4)),
    (2, both_ways(each("card.rank in {}", NAMED_RANKS), no=0.4)),
)
OF_THE_CARD = mix((3, OF_THE_SUIT), (5, OF_THE_RANK))

# The new card against the last

GAP, SUM = "abs(card.rank - last.rank)", "card.rank + last.rank"
UP, DOWN = "steps(last, card)", "steps(card, last)"
SAME_COLOR, SAME_SUIT, SAME_PARITY, SAME_RANK, SAME_FACE, SAME_HALF = (
    shares("card", fact, "last") for fact in ("color", "suit", "parity", "rank", "face", "high")
)
HIGHER, LOWER = each("card.rank {} last.rank", "><")
CYCLES = each(
    "card.suit == after(last.suit, (spades, {}))", map(", ".join, permutations(SUITS[1:]))
)
PLAIN = mix(
    (5, both_ways([SAME_COLOR])),
    (4, both_ways([SAME_SUIT])),
    (3, both_ways([SAME_PARITY])),
    (4, both_ways([HIGHER, LOWER])),
    (1, both_ways([SAME_RANK])),
)
SAME_GROUP = each("(card.suit in (spades, {0})) == (last.suit in (spades, {0}))", SUITS[1:3])
SAME_KIND = mix(
    (2, [shares("card", "prime", "last")]),
    (2, each("card.rank % {0} == last.rank % {0}", (3, 4))),
    (2, [Clause.of("(card.rank <= 6) == (last.rank <= 6)")]),
    (1, each("(card.rank <= {0}) == (last.rank <= {0})", (3, 4, 5, 8, 9))),
    (0.5, each("(card.rank - 1) // {0} == (last.rank - 1) // {0}", (3, 4, 5))),
)
BRIDGE_ORDER = each(
    "{0}.index(card.suit) {1} {0}.index(last.suit)", ["(clubs, diamonds, hearts, spades)"], "<>"
)


def _moves(steps: str, rise: str) -> Clauses:
    """Ways to go up, or to go down: round the corner between king and ace, or not."""
    return mix(
        (4, {between(steps, 1, k): 1 / (1 + abs(k - 3)) for k in range(2, 8)}),
        (1, [between(steps, 0, k) for k in range(1, 7)]),
        (3, {Clause.of(f"{steps} == {k}"): 1 / k**2 for k in range(1, 7)}),
        (2, [between(rise, 1, k) for k in range(1, 7)]),
        (0.5, [between(rise, 0, k) for k in range(1, 7)]),
        (0.7, both_ways(at_most(rise, range(1, 7)))),
        (0.3, [*ranges(steps, range(2, 7)), *each(rise + " == {}", range(2, 6))]),
    )


def _round_the_corner(least: int, most: int) -> Clause:
    return among(UP, [step for step in range(13) if least <= min(step, 13 - step) <= most])


RISES, FALLS = _moves(UP, "card.rank - last.rank"), _moves(DOWN, "last.rank - card.rank")
GAPS = mix(
    (8, both_ways({Clause.of(f"{GAP} <= {k}"): 1 / (1 + abs(k - 2.5)) for k in range(1, 9)})),
    (4.5, {between(GAP, 1, k): 1 / k if k > 2 else 1 for k in range(1, 7)}),
    (1, each(GAP + " == {}", range(2, 8))),
    (1, both_ways([_round_the_corner(a, b) for a, b in product((0, 1), range(1, 5))], no=0.3)),
    (0.4, [_round_the_corner(k, k) for k in range(2, 7)]),
    (0.7, ranges(GAP, range(2, 8))),
    (0.6, both_ways([Clause.of(f"prime({GAP})")], no=0.2)),
    (0.4, both_ways(multiples(GAP, (3, 4, 5)), no=0.3)),
)

PRODUCT = "card.rank * last.rank"
DIVIDES = [Clause.of("card.rank % last.rank == 0"), Clause.of("last.rank % card.rank == 0")]
COMMON_FACTOR = Clause.of(
    "any(card.rank % n == 0 and last.rank % n == 0 for n in (2, 3, 5, 7, 11, 13))"
)
DOUBLES = [
    *each("card.rank {} last.rank * 2", ("==", ">=", ">")),
    *each("last.rank {} card.rank * 2", ("==", ">=", ">")),
]
NEXT_REMAINDER = "card.rank % {0} == (last.rank + {1}) % {0}"
ARITHMETIC = mix(
    (4, both_ways({Clause.of(f"{SUM} <= {k}"): 1 / (2 + abs(k - 13)) for k in range(7, 22)})),
    (3, both_ways(multiples(SUM), no=0.3)),
    (1.5, both_ways([Clause.of(f"prime({SUM})")], no=0.2)),
    (0.7, each(SUM + " == {}", range(10, 16))),
    (1, [between(SUM, a, b) for a in range(7, 15) for b in range(max(a + 2, 13), 22)]),
    (0.7, both_ways(at_most("card.value + last.value", range(9, 17)))),
    (0.8, both_ways([is_even(PRODUCT), *multiples(PRODUCT, [3, 4])])),
    (0.6, both_ways(each(PRODUCT + " {} {}", "<>", (20, 24, 30, 36, 40, 50, 60, 100)))),
    (1.5, both_ways([*DIVIDES, either(*DIVIDES), COMMON_FACTOR], no=0.5)),
    (0.5, both_ways(DOUBLES, no=0.5)),
    (0.3, each("card.rank % 13 == last.rank * {} % 13", (2, 3))),
    (0.3, [Clause.of(NEXT_REMAINDER.format(n, k)) for n in (3, 4, 5) for k in (1, n - 1)]),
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
        (0.6, both_ways(BRIDGE_ORDER)),
        (4, RISES),
        (2, FALLS),
        (12, GAPS),
        (7, ARITHMETIC),
    )


# As a whole rule, "keep the color" is too dull to be likely. As part of one it is not.
AGAINST_LAST, PARTS_AGAINST_LAST = _against_last(same=0.04), _against_last(same=1)
