"""The grammar's quick masks must say just what the rule language reads in their text."""

from functools import reduce
from operator import or_

import numpy as np
import pytest

from cardkit.card import PACK, cards
from cardkit.chance import generator, pick
from cardkit.induction import Rule
from cardkit.induction.inference.prior import grammar
from cardkit.induction.language.lines_and_masks import EVERY_CARD

RNG = generator("lines")
LINES = [tuple(pick(PACK, RNG) for _ in range(length)) for length in (5, 14)]
LINES += [tuple(cards("4H 7H 9H KH"))]
SHORT = [LINES[0][:length] for length in (1, 2, 3)]


def test_every_clause_means_what_its_text_says():
    for number, clause in enumerate(grammar().clauses):
        line = LINES[number % len(LINES)]
        assert clause.mask(line) == Rule.parse(clause.text).mask(line), clause.text
        assert (~clause).mask(line) == Rule.parse(clause.opposite).mask(line), clause.opposite


def test_what_is_remembered_from_one_line_is_not_taken_for_another():
    whole, rng = grammar(), generator("growing")
    looks = {clause.look for clause in whole.clauses}
    rules = {i: Rule.parse(c.text) for i, c in enumerate(whole.clauses) if not c.is_local}
    assert rules
    line = LINES[0]
    for _ in range(12):
        line += (pick(PACK, rng),)
        masks = whole.masks(line, looks).tolist()
        assert [rule.text for i, rule in rules.items() if rule.mask(line) != masks[i]] == []


def test_each_play_falls_in_exactly_one_branch_of_each_question():
    for question in {form.question for form in grammar().forms}:
        for line in LINES + SHORT:
            masks = [each.mask(line) for each in (*question.branches, question.too_short) if each]
            assert reduce(or_, masks) == sum(masks) == EVERY_CARD, question


def test_tables_of_every_form_mean_what_their_text_says_even_on_short_lines():
    whole, rng = grammar(), generator("tables")
    sizes, start = iter(whole.branch_sizes.tolist()), 0
    for number, branches in enumerate(whole.form_sizes):
        runs = []
        for _ in range(branches):
            runs.append(range(start, start := start + next(sizes)))
        for _ in range(12 if len(whole.forms[number].menus) == 1 else number % 2):
            table = whole.table([pick(run, rng) for run in runs])
            rule = Rule.parse(table.text)
            for line in (SHORT[0], pick(SHORT[1:], rng), pick(LINES, rng)):
                assert table.mask(line) == rule.mask(line), (table.text, line)


def test_the_weights_in_each_branch_add_up_to_one():
    whole = grammar()
    assert whole.weights.min() > 0
    starts = whole.branch_sizes.cumsum() - whole.branch_sizes
    assert np.add.reduceat(whole.weights, starts) == pytest.approx(1)
