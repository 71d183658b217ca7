"""One screen at a refereed round. A player's seat is the number of their team."""

from typing import Any

from cardkit.card import cards
from cardkit.errors import CardkitError, listed
from cardkit.induction import Rule
from cardkit.induction.lab.evidence import verdict
from cardkit.markup import Html, button, joined, tag
from cardkit.screens.card_html import badge
from cardkit.screens.controls import Controls, submit
from cardkit.screens.lab.evidence_and_pack import evidence, headline, pack, picture, warning, worded
from cardkit.screens.lab.lab_viewer import LabViewer
from cardkit.screens.lab.shared_referee import SCORING, Round, SharedReferee
from cardkit.screens.viewer import Actions, Role


class RefereeViewer(LabViewer[SharedReferee]):
    title = "Eleusis referee"
    guarded = frozenset({"card", "enter", "undo", "spoken", "new_line", "guess"})
    players_tabs = ("A team guesses",)
    owners_tabs = ("See the rule", "Teams", "End the game")
    closes_tab = frozenset({"guess", "spoken", "show", "teams"})

    def actions(self) -> Actions:
        shared = self.shared
        return super().actions() | self.for_role(
            anyone={},
            players={
                "card": self._enter,
                "enter": lambda _: self._enter(str(self.form.get(f"cards{self.stamp}", ""))),
                "guess": lambda _: shared.guess(self._team_to_play(), self.stated()),
            },
            owner={
                "team": lambda team: shared.give_turn(int(team)),
                "spoken": lambda said: shared.take("spoken", shared.turn, said == "right"),
                "new_line": lambda _: shared.take("new line"),
                "show": lambda _: shared.take("show"),
                "peek": lambda _: self.flip("peek"),
                "undo": lambda _: shared.undo(),
                "teams": lambda _: shared.rename(str(self.form.get("teams", ""))),
            },
        )

    def open_tab(self, name: str) -> None:
        super().open_tab(name)
        self.switches -= {"peek"}

    def moved(self) -> None:
        super().moved()
        self.switches -= {"peek"}  # play goes on, so the class is looking again

    @property
    def live(self) -> bool:
        """Whether this screen may enter cards. Only the owner enters a starter."""
        if self.role is Role.PLAYER:
            return self.seat == self.shared.turn and bool(self.shared.now.line)
        return self.role is Role.OWNER

    def _team_to_play(self) -> int:
        if not self.live:
            raise CardkitError("Wait: it is not your team's turn.")
        return self.shared.turn

    def _enter(self, typed: str) -> None:
        self.shared.enter(self._team_to_play(), cards(typed))

    def still(self) -> str:
        now = self.shared.now
        status = ", ".join(f"{team}: {points}" for team, points in self.shared.scores.items())
        return picture(f"{self.title}. {status}", now.plays, now.line_on_show)

    def page(self) -> tuple[Any, str]:
        shared, controls = self.shared, self.controls()
        entry = self.stamp if self.live else None
        felt, say = _felt(shared.now, shared.scores, shared.turn, shared.rule, entry, controls)
        tab = self.under_page(self._open_tab())
        return (felt, _toolbar(shared.now, controls), tab), say

    def _open_tab(self) -> Html:
        teams = self.shared.teams
        if self.tab == "A team guesses":
            spoken = tag(
                "div.ck-bar",
                "Or judge a spoken guess yourself:",
                button("They have it", "spoken", "right"),
                button("Not the rule", "spoken", "wrong"),
            )
            form = self.ask_for_rule("guess", f"Check the guess of {teams[self.shared.turn]}")
            return joined(form, self.role is Role.OWNER and spoken)
        if self.tab == "See the rule":
            if "peek" in self.switches:
                rule = self.shared.peek()
                return joined(tag("p", worded(rule)), warning(rule), button("Hide it", "peek"))
            care = "For the teacher: the game goes on. Blank or freeze the projector first."
            return joined(tag("p", care), button("Show it on this screen only", "peek"))
        if self.tab == "Teams":
            names = tag("textarea.ck-wide", "\n".join(teams), name="teams", rows=6)
            done = submit("Use these names")
            return tag("form", tag("label", "One team a line", names), done, data_do="teams")
        over = self.shared.now.over
        return button("Show the rule to everyone", "show", kind="main", disabled=over)


def _felt(
    now: Round,
    scores: dict[str, int],
    turn: int,
    rule: Rule | None,  # None until the game is over
    stamp: int | None,  # None on a screen that may not enter cards
    controls: Controls,
) -> tuple[Html, str]:
    teams, line = list(scores), now.line_on_show
    news = "" if now.team is None else f"{teams[now.team]} {now.news}"
    say = "" if now.right is None else f"{verdict(now.right)}. {news} "
    if rule:
        best = max(scores.values())
        ask = f"Top score: {listed(team for team in teams if scores[team] == best)}, with {best}."
        say += f"{ask} The rule: {rule.describe()}"
        secret = tag("p", "The secret rule: ", worded(rule))
        middle = tag("div.ck-ending", tag("p.ck-cheer", ask), secret)
    else:
        ask = f"{teams[turn]} to play." if now.line else "Turn up a starter, and enter it."
        say += ask
        middle = tag("p.ck-cheer", ask) if stamp is None else _entry(ask, stamp)
    top = _teams(scores, None if now.over else turn, controls)
    record = evidence(now.plays, line, controls) if line else tag("div.ck-record")
    latest = headline(controls, now.right is not None and badge(now.right), " ", news or ask)
    return tag("div.ck-felt.ck-projected", top, record, latest, middle), say


def _toolbar(now: Round, controls: Controls) -> Html:
    usual = (
        controls.button("Undo", "undo", disabled=not now.step),
        controls.opener("A team guesses"),
        controls.button("New line", "new_line", disabled=now.over or not now.line),
    )
    more = {
        "Show": (controls.switch("Four colors", "four_colors"), controls.opener("See the rule")),
        "The game": [controls.opener(tab) for tab in ("Teams", "End the game", "Saved games")],
    }
    return controls.toolbar(usual, None, more)


def _teams(scores: dict[str, int], turn: int | None, controls: Controls) -> Html:
    drawn = []
    for team, (name, points) in enumerate(scores.items()):
        label = name, " ", tag("b", points)
        plain = tag("span.ck-button.ck-main" if team == turn else "span.ck-button", label)
        drawn.append(controls.button(label, "team", team, aria_pressed=team == turn) or plain)
    return tag("div.ck-teams", drawn)


def _entry(ask: str, stamp: int) -> Html:
    # The field is renamed at each step, which empties it.
    name, example = f"cards{stamp}", "10H, or 10H JS"
    field = tag("input", name=name, placeholder=example, autocomplete="off", data_focus="")
    form = tag(
        "form.ck-entry",
        tag("p.ck-cheer", ask),
        tag("label", "Click the card, or type: ", field),
        submit("Enter"),
        tag("p.ck-caption", SCORING),
        data_do="enter",
    )
    return tag("div.ck-work", form, pack())
