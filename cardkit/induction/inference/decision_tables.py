"""Rules as decision tables: how they are worded, and which of them mean the same."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from cardkit.card import PACK
from cardkit.chance import generator, shuffled
from cardkit.induction.inference.clauses import ALWAYS, NEVER, Clause, grouped
from cardkit.induction.language.lines_and_masks import EVERY_CARD, Line


class Condition(NamedTuple):
    """`yes if test else no`. With ALWAYS and NEVER, that also says `and`, `or` and one clause."""

    test: Clause
    yes: Clause = ALWAYS
    no: Clause = NEVER

    @property
    def text(self) -> str:
        return _choice(self.test.text, self.yes.text, self.no.text)

    @property
    def grid(self) -> int:
        return (self.test.grid & self.yes.grid) | (~self.test.grid & self.no.grid)

    @property
    def is_local(self) -> bool:
        return self.test.is_local and self.yes.is_local and self.no.is_local

    def mask(self, line: Line) -> int:
        test = self.test.mask(line)
        return (test & self.yes.mask(line)) | (~test & self.no.mask(line))


ANYTHING, NOTHING = Condition(ALWAYS), Condition(NEVER)


class Question(NamedTuple):
    """Clauses of which exactly one holds, and a way to say that one of several does."""

    branches: tuple[Clause, ...]
    either: Callable[[list[int]], str] | None = None
    too_short: Clause | None = None  # holds, in place of any branch, until the line is long enough

    @staticmethod
    def whether(clause: Clause) -> "Question":
        return Question((clause, ~clause))

    @staticmethod
    def which(term: str, values: Sequence[int | str]) -> "Question":
        def either(some: list[int]) -> str:
            return f"{term} in ({', '.join(str(values[i]) for i in some)})"

        return Question(tuple(Clause.of(f"{term} == {value}") for value in values), either)


NO_QUESTION = Question((ALWAYS,))


class Table(NamedTuple):
    question: Question
    conditions: tuple[Condition, ...]

    @property
    def text(self) -> str:
        branches, either, too_short = self.question
        alike: dict[str, list[int]] = {}
        for i, condition in enumerate(self.conditions):
            alike.setdefault(condition.text, []).append(i)
        # The last needs no question, so let it be the dullest, or else the commonest.
        text = max(reversed(alike), key=lambda t: (t == "False", t == "True", len(alike[t])))
        del alike[text]
        if too_short and not alike and len(branches) > 1:
            return f"{too_short.text} or {grouped(text)}"
        for then, some in reversed(alike.items()):
            asked = " or ".join(branches[i].text for i in some)
            text = _choice(either(some) if either and len(some) > 1 else asked, then, text)
        return text

    def mask(self, line: Line) -> int:
        allowed = self.question.too_short.mask(line) if self.question.too_short else 0
        for branch, condition in zip(self.question.branches, self.conditions, strict=True):
            if (cards := branch.mask(line)) == EVERY_CARD:
                return condition.mask(line)
            if cards:
                allowed |= cards & condition.mask(line)
        return allowed


Group = list[tuple[Table, float]]


def by_meaning(tables: Iterable[tuple[Table, float]]) -> list[Group]:
    """Tables that agree on the lines that they can produce, together; the likeliest first.

    For local tables the grid settles it. The others must also play alike in some trial games.
    """
    groups = _split(list(tables), _grid)
    for games in TRIALS:
        unsure, groups = groups, []
        for group in unsure:
            if len(group) == 1 or all(is_local(table) for table, _ in group):
                groups.append(group)
            else:
                groups += _split(group, games)
    return sorted(groups, key=lambda group: -sum(chance for _, chance in group))


def worded(group: Group) -> str:
    """The group's rule, in the shortest of its likely wordings."""
    likely = (table.text for table, chance in group if chance > group[0][1] / 4)
    return min(likely, key=lambda text: text.count(" "))


def _split(group: Group, key: Callable[[Table], Hashable]) -> list[Group]:
    parts: dict[Hashable, Group] = {}
    for table, chance in group:
        parts.setdefault(key(_plainest(table)), []).append((table, chance))
    return list(parts.values())


def _plainest(table: Table) -> Table:
    if len(set(table.conditions)) == 1 and not table.question.too_short:
        return Table(NO_QUESTION, table.conditions[:1])
    return table


def is_local(table: Table) -> bool:
    question, conditions = _plainest(table)
    return all(b.is_local for b in question.branches) and all(c.is_local for c in conditions)


def _grid(table: Table) -> int:
    (branches, _, too_short), conditions = table
    grids = (b.grid & c.grid for b, c in zip(branches, conditions, strict=True))
    return reduce(or_, grids, too_short.grid if too_short else 0)


def _trial(lengths: Sequence[int]) -> Callable[[Table], int]:
    """A fingerprint of what a table allows in games where it lays the first card that it can."""
    rng = generator("trial", *lengths)
    packs = [shuffled(PACK, rng) for _ in range(sum(lengths))]

    @lru_cache(maxsize=1000)
    def fingerprint(table: Table) -> int:
        masks, orders = [], iter(packs)
        for starter, length in zip(packs[0], lengths, strict=False):
            line: Line = (starter,)
            while len(line) <= length and (mask := table.mask(line)):
                masks.append(mask)
                line += (next(card for card in next(orders) if mask >> card.index & 1),)
        return hash(tuple(masks))

    return fingerprint


# Short trials come first, since they tell most tables apart.
TRIALS = [_trial(lengths) for lengths in ([8], [18], [4] * 6, [40], [3] * 26)]


def _choice(test: str, yes: str, no: str) -> str:
    """`yes if test else no`, as a person would put it."""
    if no == "False":
        return test if yes == "True" else f"{grouped(test)} and {grouped(yes)}"
    if yes == "True":
        return f"{grouped(test)} or {grouped(no)}"
    return f"({yes}) if {test} else {no}" if " if " in yes else f"{yes} if {test} else {no}"
