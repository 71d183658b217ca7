"""A referee for a class with real cards: it knows the rule, and keeps the evidence and score."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any, NamedTuple

from cardkit.card import Card, Hand, cards
from cardkit.chance import Seed
from cardkit.engine import Verdict
from cardkit.engine.record import replaced
from cardkit.errors import CardkitError, counted, listed, quoted, unknown
from cardkit.induction import Puzzle, Rule
from cardkit.induction.handin import MAX_SIZE
from cardkit.induction.lab.evidence import SEARCHED
from cardkit.induction.language.lines_and_masks import Cards, as_card, as_line
from cardkit.induction.puzzle import guessed_rule, puzzle_of
from cardkit.induction.rule import RuleLike
from cardkit.inputs import one_line
from cardkit.screens.lab.saved_games import as_json, check_room, reading
from cardkit.screens.saving_and_resuming import Resumable

MAX_TEAMS, MAX_NAME, MAX_STRING = 12, 40, 13
PER_CARD, FOR_THE_RULE, WRONG_GUESS = 1, 5, -2
SCORING = (
    f"{counted(PER_CARD, 'point')} for each card accepted, {FOR_THE_RULE} for the rule, "
    f"and {-WRONG_GUESS} off for a wrong guess."
)


def _names(teams: Any) -> tuple[str, ...]:
    if isinstance(teams, str) and re.fullmatch(r"\s*\d{1,9}\s*", teams):
        teams = int(teams)
    if isinstance(teams, Integral) and not isinstance(teams, bool):
        teams = [f"Team {n + 1}" for n in range(min(int(teams), MAX_TEAMS + 1))]
    elif isinstance(teams, str):
        teams = re.split("[\r\n]" if "\n" in teams.strip() else "[,;]", teams)
    if not isinstance(teams, Iterable):
        raise CardkitError(f"Give the number of teams or a list of names, not {quoted(teams)}.")
    names = tuple(filter(None, map(one_line, teams)))
    if not 1 <= len(names) <= MAX_TEAMS or max(map(len, names)) > MAX_NAME:
        raise CardkitError(f"Give 1 to {MAX_TEAMS} teams, named in {MAX_NAME} characters or fewer.")
    if len({name.casefold() for name in names}) < len(names):
        raise CardkitError("Two teams have the same name. Give each its own.")
    return names


class Round(NamedTuple):
    """How things stand after a step. Steps are plain values, so that a game saves as JSON."""

    step: tuple[Any, ...] = ()
    line: Hand = Hand()  # empty while the referee waits for a starter
    plays: tuple[Verdict, ...] = ()
    points: tuple[int, ...] = (0,) * MAX_TEAMS
    over: bool = False
    team: int | None = None  # that played or guessed in this step,
    right: bool | None = None  # the verdict on it,
    news: str = ""  # and what it did

    @property
    def line_on_show(self) -> Hand:
        """The line in play or, while a starter is due, the one that has just ended."""
        if self.line or not self.plays:
            return self.line
        line, laid, right = self.plays[-1]
        return line + laid if right else line

    def after(self, secret: Rule, step: Sequence[Any]) -> Round:
        if self.over:
            raise CardkitError("The game is over. Undo, or run the cell with another rule.")
        now = Round(tuple(step), self.line, self.plays, self.points)
        match step:
            case "starter", str(code):
                if not secret.mask(line := Hand([as_card(code)])):
                    raise CardkitError(f"No card may follow {line}. Turn up another starter.")
                return now._replace(line=line)
            case ("new line",):
                return now._replace(line=Hand())
            case ("show",):
                return now._replace(over=True)
            case "play", int(team), str(codes) if now.line:
                return now._played(secret, team, Hand(as_line(codes)))
            case "guess", int(team), str(text):
                rule = Rule.parse(text)
                found, words = secret.compare(rule), f": “{rule.describe()}”"
                if found.same and not found.exact:
                    words += f" {SEARCHED}"
                return now._guessed(team, found.same, words)
            case "spoken", int(team), bool(right):
                return now._guessed(team, right, " at the rule.")
        raise CardkitError(f"{quoted(step)} is not a step.")

    def _played(self, secret: Rule, team: int, laid: Hand) -> Round:
        if not 1 <= len(laid) <= MAX_STRING:
            raise CardkitError(f"Enter 1 to {MAX_STRING} cards, such as 10H or 10H JS.")
        right = all(secret(self.line + laid[:i], card) for i, card in enumerate(laid))
        line, news = self.line + laid if right else self.line, f"played {laid}."
        if not secret.mask(line):
            line, news = Hand(), f"{news} No card can follow it."
        plays = (*self.plays, Verdict(self.line, laid, right))
        now = self._replace(line=line, plays=plays, right=right, news=news)
        return now._scored(team, PER_CARD * len(laid) if right else 0)

    def _guessed(self, team: int, right: bool, words: str) -> Round:
        now = self._replace(right=right, over=right, news=f"guessed{words}")
        return now._scored(team, FOR_THE_RULE if right else WRONG_GUESS)

    def _scored(self, team: int, gain: int) -> Round:
        points = replaced(self.points, team, self.points[team] + gain)
        return self._replace(team=team, points=points)


def _who_played(rounds: Iterable[Round]) -> list[int]:
    return [each.team for each in rounds if each.team is not None]


class SharedReferee(Resumable):
    def __init__(
        self,
        rule: RuleLike,
        teams: Any,
        seed: Seed | None = None,
        starter: Card | str | None = None,
    ) -> None:
        self._puzzle, self.teams = puzzle_of(rule, seed), _names(teams)
        first = None if starter is None else as_card(starter).code
        super().__init__("referee", (rule, seed, self.teams, first), ".json", MAX_SIZE)
        self.turn, self.rounds = 0, [Round()]
        if first:
            self.take("starter", first)
        self.look_for_earlier()

    @property
    def is_over(self) -> bool:
        return self.now.over

    @property
    def now(self) -> Round:
        return self.rounds[-1]

    @property
    def scores(self) -> dict[str, int]:
        return dict(zip(self.teams, self.now.points, strict=False))

    @property
    def rule(self) -> Rule | None:
        """The secret rule, once it has been found or shown."""
        return self._puzzle.rule if self.now.over else None

    def peek(self) -> Rule:
        """The secret rule, for the teacher. The game goes on."""
        return self._puzzle.rule

    def play(self, laid: Cards, team: str | None = None) -> bool | None:
        """Enter a team's cards (by default, whoever's turn it is), or the starter if one is due."""
        if team is not None and team not in self.teams:
            raise unknown("team", team, self.teams)
        self.enter(self.turn if team is None else self.teams.index(team), cards(laid))
        return self.now.right

    def enter(self, team: int, laid: Hand) -> None:
        codes = " ".join(card.code for card in laid)
        if self.now.line:
            self.take("play", team, codes)
        else:
            self.take("starter", codes)

    def guess(self, team: int, stated: Rule | str) -> None:
        self.take("guess", team, guessed_rule(stated).text)

    def take(self, *step: Any) -> None:
        check_room(len(self.rounds) - 1)
        self.rounds.append(self.now.after(self._puzzle.rule, step))
        if self.now.team is not None:
            self.turn = (self.now.team + 1) % len(self.teams)
        self.moved()

    def give_turn(self, team: int) -> None:
        self.turn = team % len(self.teams)
        self.changed()

    def undo(self) -> None:
        if len(self.rounds) > 1:
            if (team := self.rounds.pop().team) is not None:
                self.turn = team
            self.moved()

    def rename(self, teams: str) -> None:
        names = _names(teams)
        played = max(_who_played(self.rounds), default=-1) + 1
        if len(names) < played:
            raise CardkitError(f"{self.teams[played - 1]} has played. List {played} teams or more.")
        self.teams, self.turn = names, self.turn % len(names)
        self.moved()

    def saved_text(self) -> str:
        code = str(self._puzzle) if self._puzzle.rule.text else None
        steps = [each.step for each in self.rounds[1:]]
        return as_json("referee", puzzle=code, teams=self.teams, turn=self.turn, steps=steps)

    def restore(self, text: str) -> None:
        self._puzzle, self.teams, self.rounds, self.turn = self._read(text)
        self.moved()

    def about(self, text: str) -> tuple[str, bool]:
        _, teams, (*_, now), turn = self._read(text)
        ending = "The game is over." if now.over else f"{teams[turn]} to play."
        return f"{listed(teams)}: {counted(len(now.plays), 'play')} made. {ending}", now.over

    def _read(self, text: str) -> tuple[Puzzle, tuple[str, ...], list[Round], int]:
        with reading("referee", text) as saved:
            if not saved["puzzle"] and self._puzzle.rule.text:
                raise CardkitError("Its rule was a Python function, and this referee's is not.")
            puzzle = Puzzle.parse(saved["puzzle"]) if saved["puzzle"] else self._puzzle
            teams, rounds = _names(saved["teams"]), [Round()]
            for step in saved["steps"]:
                rounds.append(rounds[-1].after(puzzle.rule, step))
            played = _who_played(rounds)
            turn = saved.get("turn", (played[-1] + 1) % len(teams) if played else 0)
            if not {*played, turn} <= set(range(len(teams))):
                raise CardkitError("It has a turn for a team that is not listed.")
        return puzzle, teams, rounds, int(turn)
