"""The library of secret rules, which are listed in library.toml."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random

from cardkit import chance
from cardkit.errors import unknown
from cardkit.induction.analysis.difficulty import MAX_PLAYS
from cardkit.induction.names_and_codes import LEVELS, listing, not_in_library, spelled
from cardkit.induction.rule import Rule, RuleLike
from cardkit.markup import Html, table, tag


@dataclass(frozen=True)
class Entry:
    number: int  # what a puzzle code holds, so it never changes
    name: str
    text: str
    level: str
    plays: int  # that the learner needs to find it; over MAX_PLAYS if it mostly fails
    hints: tuple[str, ...]  # from gentle to plain

    @property
    def rule(self) -> Rule:
        return Rule.parse(self.text)


class Library:
    """Ready-made secret rules. Loop over the entries, or look one up by name.

    >>> library["alternate-colors"].rule
    Rule('card.color != last.color')
    """

    levels = LEVELS

    @cached_property
    def _entries(self) -> dict[str, Entry]:
        return {
            name: Entry(name=name, **{**facts, "hints": tuple(facts["hints"])})
            for name, facts in listing().items()
        }

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._entries)

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._entries.values())

    def __len__(self) -> int:
        return len(self._entries)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and spelled(name) in self._entries

    def __getitem__(self, name: str) -> Entry:
        if name not in self:
            raise not_in_library(name)
        return self._entries[spelled(name)]

    def at(self, level: str) -> tuple[Entry, ...]:
        """The entries of one level."""
        if (wanted := spelled(str(level))) not in LEVELS:
            raise unknown("level", level, LEVELS)
        return tuple(entry for entry in self if entry.level == wanted)

    def pick(self, level: str, rng: Random) -> Rule:
        """A rule of that level, by chance."""
        if not isinstance(rng, Random):
            rng = chance.generator(chance.as_seed(rng), "rule")  # a seed will do too
        return chance.pick(self.at(level), rng).rule

    def entry(self, rule: RuleLike) -> Entry | None:
        """The entry with this rule's text, if there is one."""
        text = Rule.of(rule).text
        return next((entry for entry in self if entry.text == text), None)

    def __repr__(self) -> str:
        return "\n".join(
            f"{level}: {', '.join(entry.name for entry in self.at(level))}" for level in LEVELS
        )

    def _repr_html_(self) -> str:
        rows = (
            _left(entry.name, entry.level, _plays(entry), entry.rule.describe())
            for level in LEVELS
            for entry in sorted(self.at(level), key=lambda entry: entry.plays)
        )
        return table(_left("name", "level", "learner's plays", "rule"), rows)


def _left(*cells: str) -> list[Html]:
    return [tag("div", cell, style="text-align:left") for cell in cells]


def _plays(entry: Entry) -> str:
    return str(entry.plays) if entry.plays <= MAX_PLAYS else f"over {MAX_PLAYS}"


library = Library()
