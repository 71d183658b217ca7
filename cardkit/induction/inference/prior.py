"""The grammar: the forms that a rule may take, and how likely each is before any play."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations, pairwise, product

from cardkit.induction.inference import phrases as say
from cardkit.induction.inference.clauses import ALWAYS, NEVER, Clause, Term
from cardkit.induction.inference.grammar import Form, Grammar, Menu
from cardkit.induction.inference.phrases import Clauses, about, both_ways, mix
from cardkit.induction.inference.posterior import Posterior
from cardkit.induction.inference.tables import (
    ANYTHING,
    NO_QUESTION,
    NOTHING,
    Condition,
    Question,
)
from cardkit.induction.inference.terms import (
    CARD,
    GAP,
    LAST,
    LENGTH,
    POSITION,
    RANKS,
    SECOND,
    THIRD,
    Subject,
    SUITS,
    SUM,
    TOTAL,
    UP,
    recent_sum,
)

Pairs = dict[tuple[Clause, Clause], float]
Questions = Mapping[Question, float]


@cache
def first_belief(lenient: bool) -> Posterior:
    return Posterior.before_any_play(grammar(), lenient)


@cache
def grammar() -> Grammar:
    return Grammar(forms())


def forms() -> Iterator[Form]:
    """The first number in each line is a percentage of the prior, near enough."""
    card, step = say.OF_THE_CARD, say.PARTS_AGAINST_LAST
    of_last = about(LAST)
    part = mix((1, card), (1, step))
    basic = likeliest(part, 40)

    # One condition for every play
    yield plain(27, alone(card))
    yield plain(26, alone(say.AGAINST_LAST))
    yield plain(0.1, {ANYTHING: 1})
    yield plain(2, joined(pairs(say.KINDS, say.KINDS, 100), either=0.25))
    yield plain(7.5, joined(pairs(card, card, 2500), either=0.25))
    yield plain(3, joined(pairs(say.PLAIN, say.PLAIN, 100), either=0.6))
    yield plain(3, joined(pairs(step, step, 2500), either=0.6))
    yield plain(2, joined(pairs(step, card, 3000), either=0.7))
    yield plain(0.5, three(likeliest(card, 24)))
    yield plain(0.5, three(mix((3, say.PLAIN), (1, likeliest(card, 8)), (0.5, say.ONE_RANK))))
    for reach, weight in {1: 2, 2: 1, 3: 0.2, 4: 0.03}.items():
        yield plain(weight, alone(say.FURTHER_BACK[reach]), reach)
        yield plain(weight / 10, joined(pairs(say.FURTHER_BACK[reach], basic, 500), 0.6), reach)

    # A question with two answers: opposite conditions on its two sides, or any two
    contrast = contrasts()
    single = mix((10, alone(part)), (1, [ANYTHING]))
    rich = mix((10, single), (1, joined(pairs(part, part, 250), either=0.4)))
    modest = mix((10, alone(basic)), (1, [ANYTHING]))
    by_card = mix((8, rich), (2, alone(card)), (0.5, [NOTHING]))
    for weight, mirrored, asked, reach in (
        (11, 0.65, of_last, 1),
        (3.5, 0.6, about(CARD), 1),
        (1.5, 0.6, say.OF_THE_STEP, 1),
        (3.5, 0.8, say.OF_THE_POSITION, 1),
        (2, 0.8, say.OF_THE_LINE, 1),
        (2, 0.8, say.OF_EARLIER_CARDS[2], 2),
        (0.5, 0.7, say.OF_EARLIER_CARDS[3], 3),
    ):
        yield plain(weight * mirrored, two_sided(asked, contrast), reach)
        for clause, share in asked.items():
            prior = weight * (1 - mirrored) * share
            # A rare question gets a shorter menu, which keeps the grammar small.
            sides = modest if prior < 0.012 else single if prior < 0.1 else rich
            if sides is rich and clause.look is CARD.look:
                sides = by_card
            yield Form(prior, needing(reach, Question.whether(clause)), [sides] * 2)
    for reach, card_back in ((2, SECOND), (3, THIRD)):
        asked = mix((2, likeliest(about(card_back), 4)), (1, likeliest(of_last, 4)))
        yield plain(0.3 / reach**2, two_sided(asked, contrasts_with(card_back)), reach)
    for both, share in pairs(*[likeliest(both_ways(of_last), 8)] * 2, 24).items():
        yield Form(0.2 * share, Question.whether(conjunction(*both)), [modest] * 2)

    # A question with more answers. People tend to fill all the branches in one style.
    suits, colors = alone(say.ONE_SUIT), alone(both_ways([say.RED]))
    styles = [
        (5, suits),
        (1, colors),
        (0.4, alone(both_ways([say.EVEN]))),
        (0.2, alone(both_ways([say.HIGH]))),
        (0.2, alone(both_ways([say.FACE]))),
        (
            1,
            alone(mix((2, both_ways(say.ONE_SUIT)), (1, both_ways([say.RED])), (1, say.TWO_SUITS))),
        ),
        (1, mix((4, alone(say.PLAIN)), (1, alone(say.CYCLES)), (0.5, [ANYTHING]))),
    ]
    bands = alone(mix((3, say.BANDS), (1, say.ONE_RANK)))
    for weight, questions, menus in (
        (2.5, {Question.which(LAST.suit, SUITS): 1}, [*styles, (2, bands), (6, single)]),
        (0.5, {Question.which(CARD.suit, SUITS): 1}, [(1, bands), (4, ranks(card)), (1, modest)]),
        (2, few_answers(), [*styles, (3, modest)]),
        (0.4, three_bands(), [(1, suits), (1, likeliest(modest, 14))]),
        (1, many_answers(), styles[:5]),
    ):
        total = sum(share for share, _ in menus)
        for (question, p), (share, menu) in product(questions.items(), menus):
            yield Form(weight * p * share / total, question, [menu] * len(question.branches))
    for low, high in combinations(range(3, 11), 2):
        ends = [CARD.rank.compared("<=", low), CARD.rank.between(low + 1, high)]
        menu = alone([*ends, CARD.rank.compared(">", high)])
        yield Form(0.005, banded(LAST.rank, (low, high)), [menu] * 3)
        yield Form(0.001, Question.which(POSITION % 3, range(3)), [menu] * 3)

    # Any set at all of ranks, of steps or of sums. A set tends to be a small one.
    yes_or_no = [{ANYTHING: p, NOTHING: 1 - p} for p in (0.2, 0.5)]
    for weight, term, values in (
        (1.5, CARD.rank, RANKS),
        (0.2, GAP, range(13)),
        (0.2, UP, range(13)),
        (0.05, CARD.rank - LAST.rank, range(-12, 13)),
        (0.1, SUM, range(2, 27)),
    ):
        for menu in yes_or_no:
            yield Form(weight / 2, Question.which(term, values), [menu] * len(values))


# Menus


def alone(clauses: Mapping[Clause, float] | Iterable[Clause]) -> Menu:
    return {Condition(clause): weight for clause, weight in mix((1, clauses)).items()}


def likeliest(weights: Mapping[say.T, float], n: int) -> dict[say.T, float]:
    return mix((1, dict(sorted(weights.items(), key=lambda pair: -pair[1])[:n])))


def ranks(card: Clauses) -> Menu:
    """What a suit may ask of the rank."""
    of_rank = {c: w for c, w in card.items() if c.masks[0] % 2**13 * 8193 == c.masks[0] % 2**26}
    of_rank = {c: w for c, w in of_rank.items() if 0 < c.masks[0] % 2**13 < 2**13 - 1}
    return mix((6, alone(of_rank)), (1, [ANYTHING]), (2, [NOTHING]))


def pairs(first: Clauses, second: Clauses, limit: int) -> Pairs:
    """The likeliest pairs of clauses in which each adds something to the other."""
    ranked = [list(likeliest(clauses, limit).items()) for clauses in (first, second)]
    found = {
        (a, b): p * q
        for i, (a, p) in enumerate(ranked[0])
        # The pair of the ith and the jth comes after i * j others, so the rest need no look.
        for b, q in ranked[1][i + 1 if first is second else 0 : 4 * limit // (i + 1)]
        if not (a.is_local and b.is_local) or a.grid & b.grid not in (a.grid, b.grid)
    }
    return likeliest(found, limit)


def joined(two: Pairs, either: float) -> Menu:
    """Each pair with `and` and with `or`, unless that allows no card or every card."""
    ands = {Condition(a, b, NEVER): weight for (a, b), weight in two.items()}
    ors = {Condition(a, ALWAYS, b): weight for (a, b), weight in two.items()}
    menu = mix((1 - either, ands), (either, ors))
    return {c: w for c, w in menu.items() if not c.is_local or 0 < c.grid < ALWAYS.grid}


def conjunction(a: Clause, b: Clause) -> Clause:
    text = Condition(a, b).text
    look = b.look if a.look is CARD.look else a.look
    return Clause(text, f"not ({text})", look, lambda seen: a.holds(seen) & b.holds(seen))


def three(clauses: Clauses) -> Menu:
    """Three clauses joined by `and` or `or`."""
    menu = {}
    for (a, p), (b, q), (c, r) in combinations(clauses.items(), 3):
        if all(x.grid & y.grid not in (x.grid, y.grid) for x, y in combinations((a, b, c), 2)):
            menu[Condition(_both(a, b), c)] = menu[Condition(_either(a, b), ALWAYS, c)] = p * q * r
    return {c: weight for c, weight in menu.items() if 0 < c.grid < ALWAYS.grid}


_both = cache(conjunction)


@cache
def _either(a: Clause, b: Clause) -> Clause:
    return (~conjunction(~a, ~b)).worded(Condition(a, ALWAYS, b).text)


def two_sided(asked: Clauses, sides: Pairs) -> Menu:
    """`yes if question else no`. Few rules ask about the very thing that they then demand."""
    return {
        Condition(question, yes, no): p * q * (0.1 if _topic(question) == _topic(yes) else 1)
        for question, p in asked.items()
        for (yes, no), q in sides.items()
    }


@cache
def _topic(clause: Clause) -> object:
    found = re.match(r"(card|last)\.(red|black|color|suit)", clause.text)
    return "suit" if found and clause.is_local else object()


def opposites(*clauses: Clause) -> list[tuple[Clause, Clause]]:
    return [(clause, ~clause) for clause in clauses]


def both_orders(sides: Pairs) -> Pairs:
    return mix((1, sides), (1, {(no, yes): weight for (yes, no), weight in sides.items()}))


def contrasts_with(card: Subject) -> Pairs:
    higher, lower = (CARD.rank.compared(sign, card.rank) for sign in "><")
    shared = opposites(*(CARD.shares(fact, card) for fact in ("color", "suit", "parity")))
    return both_orders(mix((1, [(higher, lower), (~lower, ~higher)]), (1, shared)))


def contrasts() -> Pairs:
    """Pairs of conditions that people put on the two sides of a question."""
    cycles = say.CYCLES
    one_way = mix(
        (22, opposites(say.RED)),
        (13, opposites(say.EVEN)),
        (6, opposites(say.FACE)),
        (6, opposites(say.HIGH)),
        (2, opposites(*say.at_most(CARD.rank, [6]), say.PRIME)),
        (10, opposites(say.SAME_COLOR)),
        (10, opposites(say.SAME_SUIT)),
        (3, opposites(say.SAME_PARITY)),
        (1.5, opposites(say.SAME_RANK)),
        (7, [(say.HIGHER, say.LOWER)]),
        (6, [(~say.LOWER, ~say.HIGHER)]),
        (3, opposites(say.HIGHER, say.LOWER)),
        (2, opposites(*say.ONE_SUIT)),
        (1, opposites(*say.TWO_SUITS[:2])),
        (0.5, [(cycles[a], cycles[b]) for a, b in ((0, 5), (1, 3), (2, 4))]),
        (0.5, [(say.SAME_SUIT, cycle) for cycle in cycles]),
        (
            5,
            [
                (clause, ALWAYS)
                for clause in both_ways([say.RED, say.FACE, say.SAME_COLOR, say.SAME_SUIT])
            ],
        ),
        (0.7, list(zip(say.RISES, say.FALLS, strict=True))[:3]),
    )
    return both_orders(one_way)


# Questions


def plain(prior: float, menu: Menu, reach: int = 1) -> Form:
    return Form(prior, needing(reach, NO_QUESTION), [menu])


def needing(reach: int, question: Question) -> Question:
    """The question, asked only once the line has this many cards."""
    if reach == 1:
        return question
    too_short = LENGTH.compared("<", reach)
    branches = (~too_short,) if question is NO_QUESTION else question.branches
    return Question(branches, question.either, too_short)


def banded(term: Term, limits: Sequence[int]) -> Question:
    middle = (term.between(low + 1, high) for low, high in pairwise(limits))
    return Question((term.compared("<=", limits[0]), *middle, term.compared(">", limits[-1])))


def crossed(a: Clause, b: Clause) -> Question:
    return Question(tuple(conjunction(x, y) for x in (a, ~a) for y in (b, ~b)))


def remainder(term: Term, n: int) -> Question:
    return Question.which(term % n, range(n))


def few_answers() -> Questions:
    red, even, face, high = map(LAST.is_, ("red", "even", "face", "high"))
    return mix(
        (4, [crossed(red, even)]),
        (2, [crossed(red, face), crossed(red, high), crossed(even, high)]),
        (4, [remainder(LAST.rank, 3), remainder(LAST.rank, 4)]),
        (5, [remainder(POSITION, 3), remainder(POSITION, 4)]),
        (1, [Question((say.HIGHER, say.SAME_RANK, say.LOWER))]),
        (1, [needing(2, Question.which(SECOND.suit, SUITS))]),
        (1, [remainder(TOTAL, 3), remainder(TOTAL, 4)]),
        (
            2,
            [
                banded(LAST.rank, limits)
                for limits in ((3, 6, 9), (3, 6, 10), (4, 7, 10), (3, 7, 10))
            ],
        ),
    )


def three_bands() -> Questions:
    limits = [(4, 8), (4, 9), (5, 10), (5, 9), (3, 7), (6, 10), (7, 10), (1, 10)]
    return mix(
        (3, [banded(LAST.rank, two) for two in limits]),
        (1, [banded(CARD.rank, two) for two in limits]),
    )


def many_answers() -> Questions:
    sums = [recent_sum(fact, 2, strict=False) for fact in ("rank", "value")]
    quarters = [(first, first + n, first + 2 * n) for first in range(5, 11) for n in range(3, 8)]
    return mix(
        (4, {remainder(POSITION, n): 1 / n for n in (5, 6, 7, 8, 9, 10, 12, 16)}),
        (1, [Question.which(LAST.rank, RANKS), remainder(LAST.rank, 5)]),
        (1, [Question.which(CARD.rank, RANKS), remainder(CARD.rank, 4), remainder(SUM, 4)]),
        (
            2,
            [
                banded(total, limits)
                for total in sums
                for limits in quarters
                if limits[1] - limits[0] in (4, 5, 6)
            ],
        ),
        (1, [remainder(sums[0], 4), needing(2, remainder(recent_sum("rank", 2, strict=True), 4))]),
        (
            1.5,
            [
                remainder(Term(f"{place.text} // {k}", len, lambda n, k=k, d=d: (n - d) // k), 4)
                for k in (2, 3, 4)
                for d, place in enumerate((LENGTH, Term("(len(line) - 1)", len)))
            ],
        ),
        (0.5, [remainder(say.COUNTS[word], n) for word in ("red", "face") for n in (3, 4)]),
    )
