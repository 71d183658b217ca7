"""Bayes' rule over all the tables of a grammar, without listing them.

A play falls in one branch of each form, and says nothing about the other branches. So it is
enough to keep, for each branch, the conditions that no play has refuted. The probability of a
form is then its prior times the product, over its branches, of the weight that is left.

If verdicts can be wrong, a condition is not refuted but marked down for each one that it misses.
"""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import log, prod
from typing import NamedTuple

import numpy as np

from cardkit.card import Card
from cardkit.induction.inference.decision_tables import Group, Table, by_meaning, worded
from cardkit.induction.inference.grammar_arrays import Array, Grammar
from cardkit.induction.inference.line_readings import Look
from cardkit.induction.language.lines_and_masks import Line
from cardkit.induction.language.text_or_function import Judge, text_judge

WRONG, RIGHT = 1, 2
MAX_ENTRIES = 250_000
TABLES_A_RULE = 12  # how many wordings best() reads for each rule asked for, and for ten at least
NEGLIGIBLE = 1e-4  # but it may stop early at tables this much less likely than the first
MISS = 0.15  # what each miss costs a rule, when the chance of a slip is not known
SLACK = 4  # and then a condition is forgotten when it has this many misses more than a rival
BITS = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(float)


class Chances(NamedTuple):
    forms: Array
    shares: Array  # of each entry, given its form
    entries: Array
    left: float  # the share of the prior that fits the plays


@dataclass(frozen=True, eq=False)
class Posterior:
    """The tables that are left, as runs of entries in branches and runs of branches in forms."""

    grammar: Grammar
    entries: Array  # each is one condition in one branch: a row of the grammar's arrays
    branch_sizes: Array
    form_sizes: Array
    error: float | None = 0  # the chance that a verdict is wrong; None if it is not known
    misses: Array | None = None  # for each entry, unless the error is 0
    judged: int = 0  # and out of how many cards

    @staticmethod
    def before_any_play(grammar: Grammar, error: float | None = 0) -> "Posterior":
        entries = np.arange(len(grammar.weights), dtype=np.int32)
        misses = None if error == 0 else np.zeros(len(entries))
        return Posterior(grammar, entries, grammar.branch_sizes, grammar.form_sizes, error, misses)

    @property
    def fits(self) -> bool:
        return len(self.entries) > 0

    @property
    def prior_left(self) -> float:
        return _weighed(self).left

    def after(self, line: Line, laid: Sequence[Card], right: bool) -> "Posterior":
        if len(laid) > 1 and self.error:
            return self._after_doubtful_string(line, laid, right)
        if len(laid) > 1 and not right:
            return self._after_refusal(line, laid) if self.misses is None else self
        belief, mistaken = self, WRONG if right else RIGHT
        for card in laid:
            if belief.fits:
                belief = belief._without(belief._verdicts(line, card) == mistaken)
            line = (*line, card)
        return belief

    def chances(self, line: Line) -> list[float]:
        """For each card of the pack, the chance that the rule allows it."""
        masks = _masks(self, line)
        asked = masks.take(self._branch_clauses)
        some = np.flatnonzero((asked != 0).repeat(self.branch_sizes))
        allowed = self._allowed(masks, some) & asked.repeat(self.branch_sizes * (asked != 0))
        # Each mask is 52 bits. Adding up by the byte is several times quicker than by the bit.
        octets = allowed.astype("<u8", copy=False).view(np.uint8).reshape(-1, 8)
        weights = _weighed(self).entries.take(some)
        sums = np.array([np.bincount(octets[:, i], weights, 256) for i in range(7)])
        chances = (sums @ BITS).ravel()[:52]
        if self.misses is not None and not self.error:  # expect misses to go on as they have come
            fewest = np.add.reduceat(np.minimum.reduceat(self.misses, self._branches), self._forms)
            chances += min(0.5, (fewest.min() + 1) / (self.judged + 2)) * (1 - 2 * chances)
        return list(chances.round(12).clip(0, 1).tolist())

    def best(self, n: int) -> list[tuple[Judge, float]]:
        groups = _groups(self, max(n, 10))[:n]
        return [(text_judge(worded(group)), sum(chance for _, chance in group)) for group in groups]

    def uncertainty(self) -> float:
        forms, shares, entries, _ = _weighed(self)
        bits = _surprise(forms, forms) + _surprise(entries, shares)
        for group in _groups(self, 10):  # a choice of wording is no doubt about the rule
            chances = np.array([p for _, p in group])
            bits -= _surprise(chances, chances / chances.sum())
        return max(0.0, bits)

    # Evidence

    def _verdicts(self, line: Line, card: Card) -> Array:
        """RIGHT or WRONG from each entry whose branch the play falls in; 0 from the others."""
        holds = (_masks(self, line) & np.uint64(1 << card.index)) != 0
        some = np.flatnonzero(holds.take(self._branch_clauses).repeat(self.branch_sizes))
        verdicts = np.zeros(len(self.entries), np.int8)
        verdicts[some] = WRONG + self._allowed(holds, some).view(np.int8)
        return verdicts

    def _allowed(self, by_clause: Array, some: Array) -> Array:
        """What the conditions of some entries allow, from what each clause allows."""
        parts = self.grammar.parts.take(self.entries.take(some), axis=0)
        test, yes, no = (by_clause.take(parts[:, i]) for i in (1, 2, 3))
        return np.bitwise_or(test & yes, ~test & no)

    def _without(self, refuted: Array) -> "Posterior":
        if self.misses is None:
            return self._keeping(~refuted) if refuted.any() else self
        misses = self.misses + refuted
        if self.error:  # nothing is forgotten, so a rule that starts unluckily can come back
            return replace(self, misses=misses)
        fewest = np.minimum.reduceat(misses, self._branches)
        near = misses < fewest.repeat(self.branch_sizes) + SLACK
        by_form = np.add.reduceat(fewest, self._forms)
        near &= self._spread(by_form < by_form.min() + 2 * SLACK)
        return replace(self, misses=misses, judged=self.judged + 1)._keeping(near)

    def _after_refusal(self, line: Line, laid: Sequence[Card]) -> "Posterior":
        """Some card was the first wrong one. Split each form into a copy for each such case."""
        if not self.fits:
            return self
        cases, so_far = [], np.ones(len(self.entries), bool)
        for i, card in enumerate(laid):
            verdicts = self._verdicts((*line, *laid[:i]), card)
            cases.append(so_far & (verdicts != RIGHT))
            so_far = so_far & (verdicts != WRONG)
        # When room runs out, the least likely forms stay whole: that rules out nothing true.
        sizes = np.add.reduceat(self.branch_sizes, self._forms)
        growth = np.maximum(sum(self._left(case)[1] for case in cases) - sizes, 0)
        order = np.argsort(-_weighed(self).forms, kind="stable")
        room = np.empty(len(order), bool)
        room[order] = growth[order].cumsum() <= MAX_ENTRIES - len(self.entries)
        split = self._spread(room | (growth == 0))
        parts = [self._keeping(case & split) for case in cases] + [self._keeping(~split)]
        return Posterior(
            self.grammar,
            np.concatenate([part.entries for part in parts]),
            np.concatenate([part.branch_sizes for part in parts]),
            np.concatenate([part.form_sizes for part in parts]),
        )

    def _after_doubtful_string(self, line: Line, laid: Sequence[Card], right: bool) -> "Posterior":
        """Mark each entry down by the verdict's likelihood, averaged over the other branches.

        That gives it its exact probability, but forgets how the string tied the branches together.
        """
        passes = np.ones(len(self.entries), bool)
        for i, card in enumerate(laid):
            passes &= self._verdicts((*line, *laid[:i]), card) != WRONG
        branch = np.add.reduceat(_weighed(self).shares * passes, self._branches).clip(1e-300, 1)
        form = np.multiply.reduceat(branch, self._forms)
        entry = passes * (form.repeat(self.form_sizes) / branch).repeat(self.branch_sizes)

        def missed(allowed: Array) -> Array:
            agrees = allowed if right else 1 - allowed
            return np.asarray(np.log(agrees + (1 - agrees) * self._cost) / log(self._cost))

        # Every branch now bears the whole form's loss, which should be counted only once.
        refund = self._spread(missed(form) * (1 - 1 / self.form_sizes))
        return replace(self, misses=self.misses + missed(entry) - refund)

    def _left(self, keep: Array) -> tuple[Array, Array]:
        """The entries left in each branch and each form. One empty branch empties its form."""
        left = np.add.reduceat(keep, self._branches, dtype=np.intp)
        whole = np.minimum.reduceat(left, self._forms) > 0
        return left, np.add.reduceat(left, self._forms) * whole

    def _keeping(self, keep: Array) -> "Posterior":
        left, in_form = self._left(keep)
        whole = in_form > 0
        kept = np.flatnonzero(keep & self._spread(whole))
        return replace(
            self,
            entries=self.entries[kept],
            branch_sizes=left[whole.repeat(self.form_sizes)],
            form_sizes=self.form_sizes[whole],
            misses=None if self.misses is None else self.misses[kept],
        )

    def _spread(self, by_form: Array) -> Array:
        return by_form.repeat(self.form_sizes).repeat(self.branch_sizes)

    @cached_property
    def _looks(self) -> list[Look]:
        return self.grammar.looks(self.entries)

    @cached_property
    def _branch_clauses(self) -> Array:
        return np.array(self.grammar.parts[self.entries[self._branches], 0])

    @cached_property
    def _branches(self) -> Array:
        return _starts(self.branch_sizes)

    @cached_property
    def _forms(self) -> Array:
        return _starts(self.form_sizes)

    # Probabilities

    @property
    def _cost(self) -> float:
        """How likely a miss is, against a hit."""
        return self.error / (1 - self.error) if self.error else MISS

    def _weigh(self) -> Chances:
        weights, penalty = self.grammar.weights.take(self.entries), np.zeros(1)
        if self.misses is not None:
            fewest = np.minimum.reduceat(self.misses, self._branches)
            weights *= self._cost ** (self.misses - fewest.repeat(self.branch_sizes))
            penalty = fewest * log(self._cost)
        left = np.add.reduceat(weights, self._branches)
        logs = np.add.reduceat(np.log(left) + penalty, self._forms)
        logs += np.log(self.grammar.priors[self.entries[self._branches[self._forms]]])
        forms = np.exp(logs - logs.max())
        shares, forms = weights / left.repeat(self.branch_sizes), forms / forms.sum()
        total = np.exp(logs).sum() / sum(form.prior for form in self.grammar.forms)
        return Chances(forms, shares, shares * self._spread(forms), float(total))

    def likeliest(self, limit: int) -> Iterator[tuple[Table, float]]:
        """Tables in order of probability: start from each form's best, and change one branch."""
        forms, shares, *_ = _weighed(self)
        tops = np.multiply.reduceat(np.maximum.reduceat(shares, self._branches), self._forms)
        tops *= forms
        queue = [
            (-float(tops[form]), int(form), (0,) * self.form_sizes[form], 0)
            for form in np.argsort(-tops, kind="stable")[:limit]
        ]
        menus: dict[int, list[list[tuple[int, float]]]] = {}
        slight = NEGLIGIBLE * tops.max()
        for count in range(limit):
            if not queue or -queue[0][0] <= (slight if count > limit // 4 else 1e-300):
                return
            minus_chance, form, choice, changed = heapq.heappop(queue)
            if form not in menus:
                menus[form] = self._menus(form, limit)
            chosen = [menu[i] for menu, i in zip(menus[form], choice, strict=True)]
            chance = float(forms[form]) * prod(share for _, share in chosen)
            yield self.grammar.table([entry for entry, _ in chosen]), chance
            for branch in range(changed, len(choice)):
                menu, i = menus[form][branch], choice[branch]
                if i + 1 < len(menu):
                    following = (*choice[:branch], i + 1, *choice[branch + 1 :])
                    ratio = menu[i + 1][1] / menu[i][1]
                    heapq.heappush(queue, (minus_chance * ratio, form, following, branch))

    def _menus(self, form: int, limit: int) -> list[list[tuple[int, float]]]:
        menus = []
        for branch in range(self._forms[form], self._forms[form] + self.form_sizes[form]):
            run = slice(self._branches[branch], self._branches[branch] + self.branch_sizes[branch])
            entries, shares = self.entries[run], _weighed(self).shares[run]
            order = np.argsort(-shares, kind="stable")[:limit]
            menus.append(list(zip(entries[order].tolist(), shares[order].tolist(), strict=True)))
        return menus


# Kept here, for the latest few, so that old learners cost little to hold on to.
_weighed = lru_cache(maxsize=4)(Posterior._weigh)


@lru_cache(maxsize=4)  # a verdict most often follows a question about the same line
def _masks(posterior: Posterior, line: Line) -> Array:
    return posterior.grammar.masks(line, posterior._looks)


@lru_cache(maxsize=4)
def _groups(posterior: Posterior, n: int) -> list[Group]:
    return by_meaning(posterior.likeliest(TABLES_A_RULE * n))


def _starts(sizes: Array) -> Array:
    return np.asarray(sizes.cumsum() - sizes)


def _surprise(weights: Array, chances: Array) -> float:
    return -float((weights * np.log2(np.maximum(chances, 1e-300))).sum())
