"""Ways to make conditions out of clauses."""

from collections.abc import Iterable, Mapping
from itertools import combinations

from cardkit.induction.inference import last_card_clauses as local
from cardkit.induction.inference.clauses import ALWAYS, NEVER, Clause, both, either, shares
from cardkit.induction.inference.decision_tables import Condition
from cardkit.induction.inference.grammar_arrays import Menu
from cardkit.induction.inference.weighted_choices import Clauses, both_ways, each, likeliest, mix

Pairs = dict[tuple[Clause, Clause], float]


def alone(clauses: Mapping[Clause, float] | Iterable[Clause]) -> Menu:
    return {Condition(clause): weight for clause, weight in mix((1, clauses)).items()}


def pairs(first: Clauses, second: Clauses, limit: int) -> Pairs:
    """The likeliest pairs of clauses in which neither implies the other."""
    firsts, seconds = (list(likeliest(clauses, limit).items()) for clauses in (first, second))
    found = {
        (a, b): p * q
        for i, (a, p) in enumerate(firsts)
        # The pair of the ith and the jth comes after about i * j others, so look no further.
        for b, q in seconds[i + 1 if first is second else 0 : 4 * limit // (i + 1)]
        if _independent(a, b)
    }
    return likeliest(found, limit)


def two(first: Clauses, second: Clauses, limit: int, ors: float) -> Menu:
    """Pairs of clauses, joined by `and` and by `or`. The second gets this share of the weight."""
    found = pairs(first, second, limit).items()
    return _worth_saying(
        mix(
            (1 - ors, {Condition(a, b, NEVER): weight for (a, b), weight in found}),
            (ors, {Condition(a, ALWAYS, b): weight for (a, b), weight in found}),
        )
    )


def three(clauses: Clauses) -> Menu:
    """Three clauses, all joined by `and` or all by `or`."""
    menu = {}
    for trio in combinations(clauses, 3):
        if all(_independent(*pair) for pair in combinations(trio, 2)):
            a, b, c = trio
            weight = clauses[a] * clauses[b] * clauses[c]
            menu[Condition(both(a, b), c)] = menu[Condition(either(a, b), ALWAYS, c)] = weight
    return _worth_saying(menu)


def two_sided(asked: Clauses, sides: Pairs) -> Menu:
    """`yes if question else no`. Few rules ask about a color or suit only to demand one."""
    suited = {c for c in (*asked, *(yes for yes, _ in sides)) if _is_about_suits(c)}
    return {
        Condition(question, yes, no): p * q * (0.1 if question in suited and yes in suited else 1)
        for question, p in asked.items()
        for (yes, no), q in sides.items()
    }


def contrasts() -> Pairs:
    """What people put on the two sides of a question."""
    ways_round = [(local.CYCLES[a], local.CYCLES[b]) for a, b in ((0, 5), (1, 3), (2, 4))]
    demands = both_ways([local.RED, local.FACE, local.SAME_COLOR, local.SAME_SUIT])
    return _both_orders(
        mix(
            (22, _opposites(local.RED)),
            (13, _opposites(local.EVEN)),
            (12, _opposites(local.FACE, local.HIGH)),
            (2, _opposites(Clause.of("card.rank <= 6"), local.PRIME)),
            (20, _opposites(local.SAME_COLOR, local.SAME_SUIT)),
            (3, _opposites(local.SAME_PARITY)),
            (2, _opposites(local.SAME_RANK)),
            (13, [(local.HIGHER, local.LOWER), (~local.LOWER, ~local.HIGHER)]),
            (3, _opposites(local.HIGHER, local.LOWER)),
            (2, _opposites(*local.ONE_SUIT)),
            (1, _opposites(*local.TWO_SUITS[:2])),
            (2, list(combinations(local.ONE_SUIT, 2))),
            (0.5, ways_round),
            (0.5, [(local.SAME_SUIT, cycle) for cycle in local.CYCLES]),
            (0.7, list(zip(local.RISES, local.FALLS, strict=True))[:3]),
            (5, [(demand, ALWAYS) for demand in demands]),
        )
    )


def contrasts_with(card: str) -> Pairs:
    """The same, measured against a card further back."""
    higher, lower = each("card.rank {} " + card + ".rank", "><")
    shared = _opposites(*(shares("card", fact, card) for fact in ("color", "suit", "parity")))
    return _both_orders(mix((1, [(higher, lower), (~lower, ~higher)]), (1, shared)))


def _opposites(*clauses: Clause) -> list[tuple[Clause, Clause]]:
    return [(clause, ~clause) for clause in clauses]


def _both_orders(sides: Pairs) -> Pairs:
    return mix((1, sides), (1, {(no, yes): weight for (yes, no), weight in sides.items()}))


def _independent(a: Clause, b: Clause) -> bool:
    if a.is_local and b.is_local:
        return (a.grid & b.grid) not in (a.grid, b.grid)
    return True


def _is_about_suits(clause: Clause) -> bool:
    return clause.is_local and any(w in clause.text for w in (".red", ".black", ".color", ".suit"))


def _worth_saying(menu: Menu) -> Menu:
    """Without the conditions that allow no card, or every card."""
    return {c: weight for c, weight in menu.items() if not c.is_local or 0 < c.grid < ALWAYS.grid}
