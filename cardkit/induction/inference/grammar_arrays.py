"""A grammar: forms of table with their priors, laid out as arrays."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardkit.induction.inference.clauses import ALWAYS, Clause
from cardkit.induction.inference.decision_tables import (
    ANYTHING,
    NOTHING,
    Condition,
    Question,
    Table,
)
from cardkit.induction.inference.line_readings import Look, Seen, look_at
from cardkit.induction.language.lines_and_masks import Line

Array = NDArray[Any]
Menu = Mapping[Condition, float]
FEW_ENTRIES = 20_000  # with more, finding which looks they need takes longer than looking


class Form(NamedTuple):
    """The tables that ask this question and take each branch's condition from its menu."""

    prior: float
    question: Question
    menus: Sequence[Menu]


class Grammar:
    """Each entry is one condition in one branch of one form. The arrays have a place for each."""

    def __init__(self, forms: Iterable[Form]) -> None:
        self.forms = list(forms)
        self._numbers: dict[str, int] = {}
        self.clauses: list[Clause] = []
        self._compiled: dict[tuple[int, Clause], tuple[Array, Array]] = {}
        runs = [self._runs(form) for form in self.forms]
        self.form_sizes = np.array([len(form) for form in runs])
        self.branch_sizes = np.array([len(weights) for form in runs for _, weights in form])
        self.weights = np.concatenate([weights for form in runs for _, weights in form])
        self._form = np.arange(len(runs)).repeat(self.form_sizes).repeat(self.branch_sizes)
        self.priors = np.array([form.prior for form in self.forms])[self._form]
        # Four clause numbers for each entry: its branch, and its condition's test, yes and no.
        self.parts = np.concatenate([parts for form in runs for parts, _ in form]).astype(np.int16)
        self._compiled.clear()

        by_look: dict[Look, list[int]] = {}
        for number, clause in enumerate(self.clauses):
            by_look.setdefault(clause.look, []).append(number)
        self._by_look = {look: np.array(numbers) for look, numbers in by_look.items()}
        self._row = lru_cache(maxsize=6000)(self._new_row)

    def looks(self, entries: Array) -> list[Look]:
        """The looks at the line that these entries need."""
        if len(entries) > FEW_ENTRIES:
            return list(self._by_look)
        used = np.zeros(len(self.clauses), bool)
        used[self.parts.take(entries, axis=0)] = True
        return [look for look, numbers in self._by_look.items() if np.count_nonzero(used[numbers])]

    def masks(self, line: Line, looks: Iterable[Look]) -> Array:
        """For each clause that takes one of the looks, the cards that pass it after this line."""
        masks = np.zeros(len(self.clauses), np.uint64)
        for look in looks:
            masks[self._by_look[look]] = self._row(look, look_at(line, look))
        return masks

    def table(self, entries: list[int]) -> Table:
        """The table made of these entries, one from each branch of a form."""
        question = self.forms[self._form[entries[0]]].question
        chosen = [self.parts[entry].tolist()[1:] for entry in entries[: len(question.branches)]]
        clause = self.clauses.__getitem__
        return Table(question, tuple(Condition(*map(clause, parts)) for parts in chosen))

    def _new_row(self, look: Look, seen: Seen) -> Array:
        scope = dict(seen)
        masks = (self.clauses[number].given(scope) for number in self._by_look[look].tolist())
        return np.fromiter(masks, np.uint64)

    def _runs(self, form: Form) -> list[tuple[Array, Array]]:
        runs = []
        for branch, menu in zip(form.question.branches, form.menus, strict=True):
            key = id(menu), branch if branch.is_local else ALWAYS
            if key not in self._compiled:
                self._compiled[key] = self._compile(menu, key[1])
            runs.append((branch, *self._compiled[key]))
        if form.question.too_short:
            runs.append((form.question.too_short, *self._compile({ANYTHING: 1}, ALWAYS)))
        return [
            (np.column_stack([np.full(len(weights), self._number(branch)), parts]), weights)
            for branch, parts, weights in runs
        ]

    def _compile(self, menu: Menu, branch: Clause) -> tuple[Array, Array]:
        """Conditions that say the same in this branch become one, in the likeliest's words."""
        alike: dict[Any, list[Condition]] = {}
        for condition in menu:
            meaning = condition.grid & branch.grid if condition.is_local else condition
            alike.setdefault(meaning, []).append(condition)
        plainly = {0: NOTHING, branch.grid: ANYTHING}
        wordings = (
            plainly.get(meaning) or max(same, key=menu.__getitem__)
            for meaning, same in alike.items()
        )
        parts = np.array([[self._number(clause) for clause in each] for each in wordings])
        weights = np.array([sum(map(menu.__getitem__, same)) for same in alike.values()])
        return parts, weights / weights.sum()

    def _number(self, clause: Clause) -> int:
        if clause.text not in self._numbers:
            self._numbers[clause.text] = len(self.clauses)
            self.clauses.append(clause)
        return self._numbers[clause.text]
