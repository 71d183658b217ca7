"""The grammar: the forms that a rule may take, and how likely each is before any play.

The weight given to each form is a percentage of the prior, near enough. Within a form, a rule
with more parts shares its weight with more rivals. That is all of Occam's razor here.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain, combinations, product
from threading import Lock

from cardkit.induction.inference import branch_questions as questions
from cardkit.induction.inference import last_card_clauses as local
from cardkit.induction.inference.branch_questions import about, banded, needing, remainder
from cardkit.induction.inference.clauses import both
from cardkit.induction.inference.compound_conditions import (
    alone,
    contrasts,
    contrasts_with,
    pairs,
    three,
    two,
    two_sided,
)
from cardkit.induction.inference.decision_tables import ANYTHING, NO_QUESTION, NOTHING, Question
from cardkit.induction.inference.grammar_arrays import Form, Grammar, Menu
from cardkit.induction.inference.last_card_clauses import GAP, RANKS, SUITS, SUM, UP
from cardkit.induction.inference.posterior import Posterior
from cardkit.induction.inference.weighted_choices import both_ways, likeliest, mix
from cardkit.induction.inference.whole_line_clauses import FURTHER_BACK

OF_CARD, OF_STEP = local.OF_THE_CARD, local.PARTS_AGAINST_LAST
PARTS = mix((1, OF_CARD), (1, OF_STEP))
BASIC = likeliest(PARTS, 40)
SHARED = {local.SAME_COLOR: 3, local.SAME_SUIT: 3, local.SAME_PARITY: 1.5, local.SAME_RANK: 2}

# Menus for a branch. Rare questions get short ones, which keeps the grammar quick.
SHORT = mix((10, alone(BASIC)), (1, [ANYTHING]))
MEDIUM = mix((10, alone(likeliest(PARTS, 300))), (1, [ANYTHING]))
LONG = mix((10, alone(PARTS)), (1, [ANYTHING]), (1.2, two(PARTS, PARTS, 600, ors=0.4)))
MENUS = [(0.14, LONG), (0.012, MEDIUM), (0, SHORT)]  # each with the least prior that earns it

_BUILDING = Lock()  # or each thread that came early would build a grammar of its own


@lru_cache(maxsize=4)
def first_belief(error: float | None) -> Posterior:
    with _BUILDING:
        return Posterior.before_any_play(grammar(), error)


@cache
def grammar() -> Grammar:
    return Grammar(chain(one_condition(), two_branches(), more_branches(), any_set()))


def one_branch(prior: float, menu: Menu, reach: int = 1) -> Form:
    return Form(prior, needing(reach, NO_QUESTION), [menu])


def one_condition() -> Iterator[Form]:
    yield one_branch(27, alone(OF_CARD))
    yield one_branch(26, alone(local.AGAINST_LAST))
    yield one_branch(0.1, {ANYTHING: 1})
    yield one_branch(2, two(local.KINDS, local.KINDS, 100, ors=0.25))
    yield one_branch(7.5, two(OF_CARD, OF_CARD, 2500, ors=0.25))
    yield one_branch(2.3, two(local.PLAIN, local.PLAIN, 100, ors=0.6))
    yield one_branch(1.2, two(SHARED, SHARED, 10, ors=0.85))
    yield one_branch(3, two(OF_STEP, OF_STEP, 2500, ors=0.6))
    yield one_branch(2, two(OF_STEP, OF_CARD, 3000, ors=0.7))
    yield one_branch(0.5, three(likeliest(OF_CARD, 24)))
    steps = mix((3, local.PLAIN), (0.3, both_ways([local.SAME_HALF, local.SAME_FACE])))
    yield one_branch(0.5, three(mix((3, steps), (1, local.KINDS), (0.3, local.ONE_RANK[::7]))))
    for reach, weight, limit in ((1, 2, 500), (2, 1, 1200), (3, 0.2, 200), (4, 0.03, 20)):
        yield one_branch(weight, alone(FURTHER_BACK[reach]), reach)
        parts = mix((1, BASIC), (1, local.PLAIN))
        yield one_branch(weight / 8, two(FURTHER_BACK[reach], parts, limit, ors=0.6), reach)


def two_branches() -> Iterator[Form]:
    """Most often the two sides of a question hold opposites. Otherwise they may hold anything."""
    sides = contrasts()
    for weight, opposed, asked, reach in (
        (11, 0.65, questions.OF_THE_LAST, 1),
        (3.5, 0.6, questions.OF_THE_CARD, 1),
        (1.5, 0.6, questions.OF_THE_STEP, 1),
        (3.5, 0.8, questions.OF_THE_POSITION, 1),
        (2, 0.8, questions.OF_THE_LINE, 1),
        (2, 0.8, questions.OF_EARLIER_CARDS[2], 2),
        (0.5, 0.7, questions.OF_EARLIER_CARDS[3], 3),
    ):
        yield one_branch(weight * opposed, two_sided(asked, sides), reach)
        for clause, share in asked.items():
            prior = weight * (1 - opposed) * share
            menu = next(menu for least, menu in MENUS if prior >= least)
            yield Form(prior, needing(reach, Question.whether(clause)), [menu] * 2)
    of_last = likeliest(both_ways(questions.OF_THE_LAST), 8)
    for pair, share in pairs(of_last, of_last, 24).items():
        yield Form(0.2 * share, Question.whether(both(*pair)), [SHORT] * 2)
    for reach, card in ((2, "line[-2]"), (3, "line[-3]")):
        asked = mix((2, likeliest(about(card), 4)), (1, likeliest(questions.OF_THE_LAST, 4)))
        yield one_branch(0.3 / reach**2, two_sided(asked, contrasts_with(card)), reach)
    # Cards that come in blocks: so many of one color, say, and then a change
    changes = {(~same, same): share for same, share in SHARED.items()}
    yield one_branch(1, two_sided(questions.NEW_BLOCK, changes))
    # A rule with a wild card
    usual = likeliest(two_sided(questions.OF_THE_LAST, sides), 60)
    for clause, share in questions.WILD.items():
        yield Form(0.2 * share, Question.whether(clause), [{ANYTHING: 1}, usual])


def more_branches() -> Iterator[Form]:
    """People tend to fill all the branches in one style: each with a suit, say."""
    suits = alone(local.ONE_SUIT)
    kinds = {local.RED: 1, local.EVEN: 0.4, local.HIGH: 0.2, local.FACE: 0.2}
    simple = [(5.0, suits), *((share, alone(both_ways([kind]))) for kind, share in kinds.items())]
    steps = mix((4, alone(local.PLAIN)), (1, alone(local.CYCLES)), (0.5, [ANYTHING]))
    suit_steps = alone([local.SAME_SUIT, *local.CYCLES])
    styles = [*simple, (1, alone(local.OF_THE_SUIT)), (1, steps), (0.2, suit_steps)]
    bands = alone(mix((3, local.BANDS), (1, local.ONE_RANK)))
    ranks = mix((6, alone(local.OF_THE_RANK)), (1, [ANYTHING]), (2, [NOTHING]))
    singles = mix((10, alone(PARTS)), (1, [ANYTHING]))
    for weight, asked, menus in (
        (2.5, {Question.which("last.suit", SUITS): 1.0}, [*styles, (2, bands), (6, singles)]),
        (0.5, {Question.which("card.suit", SUITS): 1.0}, [(1, bands), (4, ranks), (1, SHORT)]),
        (2, questions.FEW_ANSWERS, [*styles, (3, SHORT)]),
        (0.4, questions.THREE_BANDS, [(1, suits), (1, likeliest(SHORT, 14))]),
        (1, questions.MANY_ANSWERS, simple),
    ):
        total = sum(share for share, _ in menus)
        for (question, p), (share, menu) in product(asked.items(), menus):
            yield Form(weight * p * share / total, question, [menu] * len(question.branches))
    # Low, middle and high cards in turn
    for limits in combinations(range(3, 11), 2):
        menu = alone(banded("card.rank", limits).branches)
        yield Form(0.005, banded("last.rank", limits), [menu] * 3)
        yield Form(0.001, remainder("position", 3), [menu] * 3)


def any_set() -> Iterator[Form]:
    """Any set at all of ranks, steps or sums: a branch for each, holding a plain yes or no."""
    menus = [{ANYTHING: share, NOTHING: 1 - share} for share in (0.2, 0.5)]
    for weight, term, values in (
        (1.5, "card.rank", RANKS),
        (0.2, GAP, range(13)),
        (0.2, UP, range(13)),
        (0.05, "card.rank - last.rank", range(-12, 13)),
        (0.1, SUM, range(2, 27)),
    ):
        for menu in menus:
            yield Form(weight / 2, Question.which(term, values), [menu] * len(values))
