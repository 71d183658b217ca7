"""Clauses that set the new card against earlier cards, its position or the whole line."""

from cardkit.induction.inference.clauses import Clause, both, either, is_even, shares
from cardkit.induction.inference.weighted_choices import (
    Clauses,
    above_or_below,
    at_most,
    both_ways,
    each,
    mix,
    multiples,
)

TOTAL = "sum(c.rank for c in line)"
SUM_OF_TWO = "last.rank + line[-2].rank"
SUM_OF_THREE = "last.rank + line[-2].rank + line[-3].rank"
SUM_OF_UP_TO_TWO = "sum(c.rank for c in line[-2:])"  # which a line of one card has too


def _against(other: str) -> Clauses:
    return mix(
        (8, both_ways([shares("card", "color", other)])),
        (5, both_ways([shares("card", "suit", other)])),
        (4, both_ways([shares("card", "parity", other)])),
        (1.5, both_ways([shares("card", "rank", other)])),
        (1, both_ways([shares("card", fact, other) for fact in ("high", "face")])),
        (4, above_or_below("card.rank", f"{other}.rank")),
        (1, both_ways(at_most(f"abs(card.rank - {other}.rank)", range(1, 6)))),
        (0.3, both_ways(multiples(f"card.rank + {other}.rank", [3]))),
    )


def _added_to(term: str, limits: range) -> Clauses:
    total = f"card.rank + {term}"
    return mix(
        (3, both_ways([is_even(total)])),
        (3, both_ways(multiples(total), no=0.4)),
        (3, both_ways(at_most(total, limits))),
        (0.5, both_ways([Clause.of(f"prime({total})")], no=0.3)),
        (0.7, [Clause.of(f"card.rank % {n} == ({term}) % {n}") for n in (13, 10)]),
    )


def _unused(fact: str, cards: str) -> Clause:
    """The new card differs in this from each of those cards."""
    return Clause.of(
        f"all(c.{fact} != card.{fact} for c in {cards})",
        f"any(c.{fact} == card.{fact} for c in {cards})",
    )


# How many cards of the line share this with the new card
RANKS_SEEN, SUITS_SEEN, COLORS_SEEN = (
    f"count(c.{fact} == card.{fact} for c in line)" for fact in ("rank", "suit", "color")
)
SUIT_COUNTS = "count(spades), count(hearts), count(diamonds), count(clubs)"
RAREST = [
    Clause.of(f"{SUITS_SEEN} == min({SUIT_COUNTS})"),
    Clause.of(f"{COLORS_SEEN} == min(count(red), count(black))"),
]
BY_TIMES_SEEN = [is_even(SUITS_SEEN), is_even(COLORS_SEEN), Clause.of(f"card.rank > {SUITS_SEEN}")]
WHOLE_LINE = mix(
    (3, both_ways([_unused("suit", f"line[-{n}:]") for n in (2, 3)], no=0.2)),
    (2.5, both_ways([_unused("rank", f"line[-{n}:]") for n in (2, 3, 4, 5)], no=0.2)),
    (3, both_ways([_unused("rank", "line")], no=0.1)),
    (0.8, [Clause.of("card not in line"), *at_most(RANKS_SEEN, (1, 2))]),
    (2, both_ways(RAREST, no=0.2)),
    (0.5, both_ways([Clause.of(f"{SUITS_SEEN} == max({SUIT_COUNTS})")])),
    (0.3, both_ways(BY_TIMES_SEEN)),
    (0.5, at_most("abs(count(red) - count(black) + 2 * card.red - 1)", (2, 3))),
    (2, _added_to(SUM_OF_UP_TO_TWO, range(14, 31))),
    (2, both_ways([is_even(f"{TOTAL} + card.rank")])),
    (3, both_ways(multiples(f"{TOTAL} + card.rank"), no=0.5)),
    (0.4, both_ways([Clause.of(f"prime({TOTAL} + card.rank)")], no=0.5)),
    (0.3, [Clause.of(f"card.rank % 13 == {TOTAL} % 13")]),
    (1, above_or_below("card.rank", f"{TOTAL} / len(line)")),
    (0.3, above_or_below("card.rank", "min(c.rank for c in line)", "max(c.rank for c in line)")),
    (2, _against("first")),
)
PLUS_POSITION, CLOCK = "card.rank + position", "len(line) % 13 + 1"
PRIME_PLUS_POSITION = Clause.of(f"prime({PLUS_POSITION})")
BY_POSITION = mix(
    (1, both_ways([is_even(PLUS_POSITION)])),
    (1.5, both_ways([*multiples(PLUS_POSITION, (3, 4, 5)), PRIME_PLUS_POSITION], no=0.3)),
    (1.5, each("card.rank % {0} == {1} % {0}", (3, 4, 13), ("position", "len(line)"))),
    (1, above_or_below("card.rank", "position", "position % 13", CLOCK, "position % 10")),
    (0.3, [Clause.of("position % card.rank == 0"), Clause.of("card.rank % position == 0")]),
    (0.2, at_most(f"abs(card.rank - ({CLOCK}))", (1, 2, 3))),
)

LOWER_ONE, HIGHER_ONE = "min(last.rank, line[-2].rank)", "max(last.rank, line[-2].rank)"
BETWEEN = [
    both(Clause.of(f"card.rank > {LOWER_ONE}"), Clause.of(f"card.rank < {HIGHER_ONE}")),
    both(Clause.of(f"card.rank >= {LOWER_ONE}"), Clause.of(f"card.rank <= {HIGHER_ONE}")),
]
LAST_GAP, NEW_GAP = "abs(last.rank - line[-2].rank)", "abs(card.rank - last.rank)"
THIRD_STEP = [
    both(Clause.of("last.rank > line[-2].rank"), Clause.of("card.rank > last.rank")),
    both(Clause.of("last.rank < line[-2].rank"), Clause.of("card.rank < last.rank")),
]
NEW_SUIT, NEW_RANK = each("card.{0} not in (last.{0}, line[-2].{0})", ("suit", "rank"))
UNLIKE_THREE = each("card.{0} not in (last.{0}, line[-2].{0}, line[-3].{0})", ("suit", "rank"))

# By how many cards the line must have. Until it has, such a rule allows any card.
FURTHER_BACK = {
    1: mix((5, WHOLE_LINE), (1, BY_POSITION)),
    2: mix(
        (10, _against("line[-2]")),
        (4, _added_to(SUM_OF_TWO, range(14, 31))),
        (2, both_ways(BETWEEN)),
        (1, above_or_below("card.rank", LOWER_ONE, HIGHER_ONE)),
        (0.5, above_or_below("card.rank * 2", SUM_OF_TWO)),
        (2.5, both_ways({NEW_SUIT: 2, NEW_RANK: 1}, no=0.3)),
        (1, above_or_below(NEW_GAP, LAST_GAP)),
        (0.5, above_or_below("card.rank", LAST_GAP)),
        (0.3, both_ways(each("{} == " + LAST_GAP, ("card.rank", NEW_GAP)))),
        (0.4, [~either(*THIRD_STEP)]),
    ),
    3: mix(
        (4, _against("line[-3]")),
        (2, both_ways(UNLIKE_THREE, no=0.2)),
        (1, _added_to(SUM_OF_THREE, range(24, 36))),
    ),
    4: both_ways([shares("card", fact, "line[-4]") for fact in ("color", "suit", "parity")]),
}
