"""The factored inference against brute force: every rule of a small grammar, listed one by one."""

from itertools import product
from math import log2, prod

import pytest

from cardkit.card import PACK, cards
from cardkit.chance import generator, pick
from cardkit.induction import Rule
from cardkit.induction.inference import last_card_clauses as local
from cardkit.induction.inference import posterior
from cardkit.induction.inference.branch_questions import needing, remainder
from cardkit.induction.inference.clauses import ALWAYS, Clause, is_, is_even, shares
from cardkit.induction.inference.decision_tables import (
    ANYTHING,
    NO_QUESTION,
    Condition,
    Question,
    Table,
    by_meaning,
)
from cardkit.induction.inference.grammar_arrays import Form, Grammar
from cardkit.induction.inference.posterior import Posterior

RED, BLACK, EVEN, SAME, OTHER, UP = (
    Condition(clause)
    for clause in (
        local.RED,
        ~local.RED,
        local.EVEN,
        local.SAME_COLOR,
        ~local.SAME_COLOR,
        local.HIGHER,
    )
)
MENU = {RED: 0.3, BLACK: 0.25, OTHER: 0.2, UP: 0.15, Condition(local.EVEN, ALWAYS, local.FACE): 0.1}
FEW = {RED: 0.5, OTHER: 0.3, ANYTHING: 0.2}
FORMS = [
    Form(0.4, NO_QUESTION, [MENU]),
    Form(0.25, Question.whether(is_("last", "red")), [MENU, MENU]),
    Form(0.15, Question.whether(local.FACE), [MENU, FEW]),
    Form(0.1, remainder("position", 3), [FEW] * 3),
    Form(0.1, needing(2, Question.whether(shares("last", "color", "line[-2]"))), [FEW, MENU]),
]
# Each rule is judged by the rule language's reading of its text, not by the learner's masks.
RULES = [
    (
        Rule.parse(Table(form.question, chosen).text),
        form.prior * prod(menu[each] for menu, each in zip(form.menus, chosen, strict=True)),
    )
    for form in FORMS
    for chosen in product(*form.menus)
]


@pytest.fixture(scope="module")
def start():
    return Posterior.before_any_play(Grammar(FORMS))


def verdict(rule, line, laid):
    return all(rule(line + laid[:i], card) for i, card in enumerate(laid))


def best(belief):
    return [(Rule.parse(judge.text), chance) for judge, chance in belief.best(200)]


def game(seed, turns=7):
    """Plays of one to three cards under one of the rules, with the rules that each leaves."""
    rng = generator(seed)
    secret, line, left = pick(RULES, rng)[0], (pick(PACK, rng),), RULES
    for _ in range(turns):
        laid = tuple(pick(PACK, rng) for _ in range(pick([1, 1, 2, 3], rng)))
        right = verdict(secret, line, laid)
        left = [(rule, p) for rule, p in left if verdict(rule, line, laid) == right]
        total = sum(p for _, p in left)
        yield (line, laid, right), [(rule, p / total) for rule, p in left]
        line += laid * right


@pytest.mark.parametrize("seed", range(25))
def test_chances_are_those_of_brute_force(start, seed):
    belief = start
    for play, left in game(seed):
        belief = belief.after(*play)
        for line in (play[0], play[0] + play[1]):
            masks = [(rule.mask(line), p) for rule, p in left]
            expected = [sum(p for mask, p in masks if mask >> c.index & 1) for c in PACK]
            assert belief.chances(line) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("seed", range(5))
def test_best_and_uncertainty_are_those_of_brute_force(start, seed):
    belief = start
    for play, left in game(seed, turns=4):  # noqa: B007 (the last `left` is the one wanted)
        belief = belief.after(*play)
    meanings = {}
    for rule, p in left:
        twin = next((other for other in meanings if other.counterexample(rule) is None), rule)
        meanings[twin] = meanings.get(twin, 0) + p
    found = best(belief)
    assert [p for _, p in found] == pytest.approx(sorted(meanings.values(), reverse=True))
    for rule, p in found[:3]:
        (twin,) = (other for other in meanings if other.counterexample(rule) is None)
        assert p == pytest.approx(meanings[twin])
    entropy = -sum(p * log2(p) for p in meanings.values())
    assert belief.uncertainty() == pytest.approx(entropy, abs=1e-3)


@pytest.mark.parametrize("seed", range(10))
def test_with_no_room_to_split_a_refusal_rules_out_nothing_true(start, seed, monkeypatch):
    monkeypatch.setattr(posterior, "MAX_ENTRIES", 0)
    belief = start
    for play, left in game(seed):
        before, belief = belief, belief.after(*play)
        assert len(belief.entries) <= len(before.entries)
        kept = {table.text for table, _ in belief.likeliest(10_000)}
        grids = {tuple(Rule.parse(text).mask(line) for line in LINES) for text in kept}
        assert {tuple(rule.mask(line) for line in LINES) for rule, _ in left} <= grids


def slipping_game(seed, sizes, error=0.2):
    """Plays of these sizes before a dealer who slips, with every rule's posterior after each."""
    rng = generator(seed)
    secret, line, left = pick(RULES, rng)[0], (pick(PACK, rng),), RULES
    belief = Posterior.before_any_play(Grammar(FORMS), error)
    for size in sizes:
        laid = tuple(pick(PACK, rng) for _ in range(size))
        said = verdict(secret, line, laid) != (rng.random() < error)
        left = [(r, p * (1 - error if verdict(r, line, laid) == said else error)) for r, p in left]
        total = sum(p for _, p in left)
        left = [(rule, p / total) for rule, p in left]
        belief = belief.after(line, laid, said)
        line += laid * said
        yield belief, line, left


def allowed(left, line):
    masks = [(rule.mask(line), p) for rule, p in left]
    return [sum(p for mask, p in masks if mask >> card.index & 1) for card in PACK]


@pytest.mark.parametrize("seed", range(12))
def test_with_slips_single_cards_and_then_one_string_are_exact(seed):
    for belief, line, left in slipping_game(seed, [1] * 12 + [3]):
        assert belief.chances(line) == pytest.approx(allowed(left, line), abs=1e-9)


def test_with_slips_many_strings_are_nearly_exact():
    gaps = []
    for seed in range(12):
        *_, (belief, line, left) = slipping_game(seed, [2, 1, 3] * 4)
        exact = allowed(left, line)
        gaps.append(max(abs(p - q) for p, q in zip(belief.chances(line), exact, strict=True)))
    assert max(gaps) < 0.05


def test_with_slips_the_likeliest_rules_are_those_of_brute_force():
    *_, (belief, _, left) = slipping_game(1, [1] * 15)
    first, second, third, *_ = best(belief)
    for rule, chance in (first, second, third):
        twins = (p for other, p in left if rule.counterexample(other) is None)
        assert chance == pytest.approx(sum(twins), abs=1e-3)


LINES = [cards(text) for text in ("2S", "KH", "2S 5H", "9D 4H", "3C 3S 8C", "JH 7S 6D")]


def test_tables_that_differ_only_on_lines_they_cannot_produce_are_one_rule():
    by_place = Table(Question.whether(is_even("position")), (SAME, OTHER))
    by_streak = Table(Question.whether(Clause.of("streak(color) >= 2")), (OTHER, SAME))
    in_threes = Table(Question.whether(Clause.of("streak(color) >= 3")), (OTHER, SAME))
    groups = by_meaning([(in_threes, 0.4), (by_place, 0.35), (by_streak, 0.25)])
    assert groups == [[(by_place, 0.35), (by_streak, 0.25)], [(in_threes, 0.4)]]
