"""A referee for a class with real cards: it knows the rule, and keeps the evidence and score."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any, NamedTuple

from cardkit.card import PACK, Card, Hand, cards
from cardkit.chance import Seed
from cardkit.engine import Verdict
from cardkit.engine.record import replaced
from cardkit.errors import CardkitError, counted, listed, quoted, unknown
from cardkit.induction import Puzzle, Rule
from cardkit.induction.lab.evidence import verdict
from cardkit.induction.language.lines_and_masks import Cards, as_card, as_line
from cardkit.induction.puzzle import guessed_rule, puzzle_of
from cardkit.induction.rule import RuleLike
from cardkit.inputs import one_line
from cardkit.markup import Html, button, joined, tag
from cardkit.widgets import pieces
from cardkit.widgets.lab import parts
from cardkit.widgets.lab.base import LabPanel, as_json, check_room, reading

MAX_TEAMS, MAX_NAME, MAX_STRING = 12, 40, 13
PER_CARD, FOR_THE_RULE, WRONG_GUESS = 1, 5, -2


def referee(
    rule: RuleLike = "easy",
    teams: int | str | Iterable[str] = 4,
    *,
    seed: Seed | None = None,
    starter: Card | str | None = None,
) -> Referee:
    """Referee a class. Give the rule as a code or a level, since the cell may be on the screen.

    With no `starter`, the first card entered is the one that you turned up.

    >>> game = referee("alternate-colors", ["Owls", "Foxes"], starter="5S")
    >>> game.play("9H 2C"), game.play("3C")
    (True, False)
    >>> game.scores
    {'Owls': 2, 'Foxes': 0}
    """
    return Referee(puzzle_of(rule, seed), _names(teams), starter, (rule, seed))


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
                    words += f" {parts.SEARCHED}"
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
        return self._replace(
            team=team, points=replaced(self.points, team, self.points[team] + gain)
        )


def _who_played(rounds: Iterable[Round]) -> list[int]:
    return [each.team for each in rounds if each.team is not None]


class Referee(LabPanel):
    title = "Eleusis referee"
    guarded = frozenset({"card", "enter", "undo", "spoken", "new_line", "guess"})

    def __init__(
        self, puzzle: Puzzle, teams: tuple[str, ...], starter: Any, asked: tuple[Any, ...]
    ) -> None:
        first = None if starter is None else as_card(starter)
        super().__init__("referee", ".json", *asked)
        self._puzzle, self.teams, self.turn, self.rounds = puzzle, teams, 0, [Round()]
        if first:
            self._take("starter", first.code)
        self.refresh()

    @property
    def now(self) -> Round:
        return self.rounds[-1]

    @property
    def plays(self) -> tuple[Verdict, ...]:
        """Each play, as (line, cards, right)."""
        return self.now.plays

    @property
    def scores(self) -> dict[str, int]:
        return dict(zip(self.teams, self.now.points, strict=False))

    @property
    def rule(self) -> Rule | None:
        """The secret rule, once it has been found or shown."""
        return self._puzzle.rule if self.now.over else None

    def play(self, laid: Cards, team: str | None = None) -> bool | None:
        """Enter a team's cards (by default, whoever's turn it is), or the starter if one is due."""
        if team is not None and team not in self.teams:
            raise unknown("team", team, self.teams)
        self._enter(cards(laid), self.turn if team is None else self.teams.index(team))
        self.changed()
        return self.now.right

    def _enter(self, laid: Hand, team: int) -> None:
        codes = " ".join(card.code for card in laid)
        if self.now.line:
            self._take("play", team, codes)
        else:
            self._take("starter", codes)

    def _take(self, *step: Any) -> None:
        check_room(len(self.rounds) - 1)
        self.rounds.append(self.now.after(self._puzzle.rule, step))
        if self.now.team is not None:
            self.turn = (self.now.team + 1) % len(self.teams)
        self.moved()

    # Actions.

    def do_card(self, typed: str) -> None:
        self._enter(cards(typed), self.turn)
        self.earlier = ""

    def do_enter(self, _: str) -> None:
        self.do_card(str(self.form.get(f"cards{self.stamp}", "")))

    def do_team(self, team: str) -> None:
        self.turn = int(team) % len(self.teams)

    def do_guess(self, _: str) -> None:
        self._take("guess", self.turn, guessed_rule(self.stated()).text)
        self.drawer = ""

    def do_spoken(self, said: str) -> None:
        self._take("spoken", self.turn, said == "right")
        self.drawer = ""

    def do_new_line(self, _: str) -> None:
        self._take("new line")

    def do_show(self, _: str) -> None:
        self._take("show")
        self.drawer = ""

    def do_undo(self, _: str) -> None:
        if len(self.rounds) > 1:
            if (team := self.rounds.pop().team) is not None:
                self.turn = team
            self.moved()

    def do_teams(self, _: str) -> None:
        names = _names(str(self.form.get("teams", "")))
        played = max(_who_played(self.rounds), default=-1) + 1
        if len(names) < played:
            raise CardkitError(f"{self.teams[played - 1]} has played. List {played} teams or more.")
        self.teams, self.turn, self.drawer = names, self.turn % len(names), ""
        self.moved()

    def saved_text(self) -> str:
        code = self._puzzle.code if self._puzzle.rule.text else None
        steps = [each.step for each in self.rounds[1:]]
        text = as_json("referee", puzzle=code, teams=self.teams, steps=steps)
        return text if _who_played(self.rounds) else ""

    def restore(self, text: str) -> None:
        with reading("referee", text) as saved:
            puzzle = Puzzle.parse(saved["puzzle"]) if saved["puzzle"] else self._puzzle
            teams, rounds = _names(saved["teams"]), [Round()]
            for step in saved["steps"]:
                rounds.append(rounds[-1].after(puzzle.rule, step))
            played = _who_played(rounds)
            if not set(played) <= set(range(len(teams))):
                raise CardkitError("It has a play by a team that is not listed.")
        self._puzzle, self.teams, self.rounds = puzzle, teams, rounds
        self.turn = (played[-1] + 1) % len(teams) if played else 0

    # Drawing.

    def _line_on_show(self) -> Hand:
        """The line in play or, while a starter is due, the one that has just ended."""
        if self.now.line or not self.plays:
            return self.now.line
        line, laid, right = self.plays[-1]
        return line + laid if right else line

    def still(self) -> str:
        status = ", ".join(f"{team}: {points}" for team, points in self.scores.items())
        return parts.picture(f"{self.title}. {status}", self.plays, self._line_on_show())

    def page(self) -> Any:
        now, line = self.now, self._line_on_show()
        news = "" if now.team is None else f"{self.teams[now.team]} {now.news}"
        ask = (
            f"{self.teams[self.turn]} to play." if now.line else "Turn up a starter, and enter it."
        )
        if self.rule:
            best = max(self.scores.values())
            leaders = listed(team for team, points in self.scores.items() if points == best)
            ask = f"Top score: {leaders}, with {best}."
        said = "" if now.right is None else f"{verdict(now.right)}. {news} "
        self.say = said + ask + (f" The rule: {self.rule.describe()}" if self.rule else "")
        felt = tag(
            "div.ck-felt.ck-projected",
            tag("div.ck-teams", map(self._team, range(len(self.teams)))),
            self.evidence(self.plays, line) if line else tag("div.ck-record"),
            self.headline(now.right is not None and pieces.badge(now.right), " ", news or ask),
            self._ending(self.rule, ask) if self.rule else self._entry(ask),
        )
        toolbar = tag(
            "div.ck-bar",
            button("Undo", "undo", disabled=len(self.rounds) == 1),
            self.opener("A team guesses"),
            button("New line", "new_line", disabled=now.over or not now.line),
            tag("span.ck-gap"),
            self.colors_button(),
            self.opener("Teams"),
            self.opener("End the game"),
        )
        return felt, toolbar, self.box(self._drawer())

    def _team(self, team: int) -> Html:
        label = self.teams[team], " ", tag("b", self.now.points[team])
        return button(label, "team", team, aria_pressed=team == self.turn and not self.now.over)

    def _entry(self, ask: str) -> Html:
        # The field is renamed at each step, which empties it.
        field = tag(
            "input",
            name=f"cards{self.stamp}",
            placeholder="10H, or 10H JS",
            autocomplete="off",
            data_focus="",
        )
        form = tag(
            "form.ck-entry",
            tag("p.ck-cheer", ask),
            tag("label", "Click the card, or type: ", field),
            tag("button.ck-button.ck-main", "Enter", type="submit"),
            tag(
                "p.ck-caption",
                f"{counted(PER_CARD, 'point')} for each card accepted, {FOR_THE_RULE} for the "
                f"rule, and {-WRONG_GUESS} off for a wrong guess.",
            ),
            data_do="enter",
        )
        return tag("div.ck-work", form, parts.pack(PACK))

    def _ending(self, rule: Rule, winners: str) -> Html:
        secret = tag("p", "The secret rule: ", parts.worded(rule))
        return tag("div.ck-ending", tag("p.ck-cheer", winners), secret)

    def _drawer(self) -> Html | None:
        if self.drawer == "A team guesses":
            team = self.teams[self.turn]
            return joined(
                self.ask_for_rule("guess", f"Check the guess of {team}"),
                tag(
                    "div.ck-bar",
                    "Or judge a spoken guess yourself:",
                    button("They have it", "spoken", "right"),
                    button("Not the rule", "spoken", "wrong"),
                ),
            )
        if self.drawer == "Teams":
            names = tag("textarea.ck-wide", "\n".join(self.teams), name="teams", rows=6)
            done = tag("button.ck-button.ck-main", "Use these names", type="submit")
            return tag("form", tag("label", "One team a line", names), done, data_do="teams")
        return button("Show the rule to everyone", "show", kind="main", disabled=self.now.over)
