"""The class seated at a game. Bots fill the gaps, and stand in for anyone who has left."""

import json
from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from math import ceil
from time import monotonic
from typing import Any

from cardkit.engine import Match, Score, signed
from cardkit.engine.move import MoveLike
from cardkit.engine.saving import as_json, from_json
from cardkit.errors import counted
from cardkit.markup import Html, button, joined, table, tag
from cardkit.players import bots
from cardkit.room.activities.activity import Activity, Desk, InRoom
from cardkit.room.lobby import Student
from cardkit.screens.table.seating import PERSON, Seating
from cardkit.screens.table.shared_table import Position, SharedTable
from cardkit.screens.table.table_viewer import TableViewer
from cardkit.screens.viewer import Actions, Role, Viewer

PACE = 1.1  # seconds before a bot moves,
BETWEEN_HANDS = 8  # before a match's next deal,
PATIENCE = 20  # and before a bot plays for someone whose device has gone
QUICK = {"card", "several", "four_colors", "more"}


class ClassTable(InRoom, SharedTable):
    """Where a game's players choose in secret one after another, here they all choose at once."""

    moved_at = 0.0

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        self.chosen: dict[int, str] = {}
        self.helped: set[int] = set()  # the seats at which a bot has played
        super().__init__(*arguments, **keywords)
        # A better one would win the hand for someone who is not there.
        self.stand_in = "beginner" if "beginner" in bots(self.game.name) else None

    def moved(self) -> None:
        self.moved_at = monotonic()
        super().moved()

    @property
    def undecided(self) -> list[int]:
        at_once = self.hand.choosing_at_once()
        return [seat for seat in at_once if seat in self.seating.people and seat not in self.chosen]

    def check_turn(self, seat: int | None) -> None:
        if seat not in self.undecided:
            super().check_turn(None if self.undecided else seat)

    def play_as(self, seat: int | None, move: MoveLike) -> None:
        if seat is None or seat not in self.undecided:
            return super().play_as(seat, move)
        self.hand.but(turn=seat).play(move)  # to refuse it now, if it will be refused
        self.chosen[seat] = str(move)
        self.changed()  # the position is the same, so the others' clicks still count
        if not self.undecided:
            self.step()

    def step(self) -> None:
        """Make the next move that needs nobody; or all those that were chosen at once."""
        with self.redrawing():
            if self.hand.is_over:
                self.next_hand()
            elif not (at_once := self.hand.choosing_at_once()):
                self._let_bot_play()
            else:
                for seat in at_once:
                    if seat in self.chosen:
                        self.play(self.chosen.pop(seat))
                    else:
                        self._let_bot_play()

    def _let_bot_play(self) -> None:
        self.helped.add(self.hand.turn or 0)
        super()._let_bot_play()

    def play_out(self) -> None:
        with self.redrawing():
            while not self.is_over:
                self.step()

    def saved_text(self) -> str:
        chosen = {str(seat): move for seat, move in self.chosen.items()}
        return as_json(self.game, **self.seating.saved(), chosen=chosen, helped=sorted(self.helped))

    def restore(self, text: str) -> None:
        super().restore(text)
        self.chosen = {int(seat): move for seat, move in json.loads(text)["chosen"].items()}
        self.helped = set(json.loads(text)["helped"])


class Sitter(TableViewer):
    shared: ClassTable

    def actions(self) -> Actions:
        """With standings at stake there are no hints: a bot's would name the secret rule."""
        return {do: action for do, action in super().actions().items() if do != "hint"}

    @property
    def position(self) -> Position:
        game, hand = self.shared.positions[-1]
        if undecided := self.shared.undecided:
            hand = hand.but(turn=self.seat if self.seat in undecided else undecided[0])
        return Position(game, hand)


class ClassTables(Activity):
    kind = "tables"

    @staticmethod
    def plan_for(shared: SharedTable) -> dict[str, Any]:
        hand = shared.hand
        # A secret that was left open, or given as a level, is drawn afresh for each table.
        draw = {name: v for name, v in shared.secrets.items() if v is None or isinstance(v, str)}
        seats = sorted(seat for side in hand.sides() for seat in side)
        game = as_json(shared.game)
        return {
            "cell": shared.kind,
            "title": hand.title,
            "game": game,
            "draw": draw,
            "seats": seats,
        }

    @property
    def title(self) -> str:
        return str(self.plan["title"])

    def place_for(self, student: Student) -> str:
        """The emptiest table, of as few as will hold the class."""
        seats, taken = self.plan["seats"], Counter(self.places.values())
        expected = [one for one in self.room.lobby.students if one.lines or one.id in self.places]
        needed = ceil(len(expected) / len(seats))
        keys = [str(number + 1) for number in range(max(needed, len(taken)))]
        free = [key for key in keys if taken[key] < len(seats) and not self._is_over(key)]
        key = min(free, key=lambda key: taken[key], default=str(len(keys) + 1))
        self.plan.setdefault("chairs", {})[student.id] = seats[taken[key]]
        return key

    def _is_over(self, key: str) -> bool:
        is_over = key in self.desks and self.desks[key].shared.is_over
        return is_over or key in self.plan.get("finishing", ())

    @property
    def is_finished(self) -> bool:
        return "finishing" in self.plan

    def shared(self, key: str) -> ClassTable:
        game = from_json(self.plan["game"])
        asked = vars(game.setup.options) | self.plan["draw"]
        shared = ClassTable(game, seats=[], asked=asked)
        shared.deal_again()
        return shared

    def sitting(self, key: str) -> dict[int, Student]:
        everyone, chairs = self.room.lobby.everyone, self.plan.get("chairs", {})
        return {chairs[id]: everyone[id] for id, place in self.places.items() if place == key}

    def viewer(self, desk: Desk, student: Student) -> Viewer[Any]:
        self._name_seats(desk)
        return Sitter(desk.shared, Role.PLAYER, self.plan["chairs"][student.id])

    def _name_seats(self, desk: Desk) -> None:
        shared, here = desk.shared, self.sitting(desk.key)
        seats = [PERSON if seat in here else "bot" for seat in range(shared.hand.players)]
        names = [here[seat].name if seat in here else "" for seat in range(shared.hand.players)]
        shared.seating = Seating(shared.hand, seats, names)
        shared.changed()

    def is_slow(self, desk: Desk, viewer: Viewer[Any], action: str) -> bool:
        return action not in QUICK or viewer.tab == "Odds"

    def tick(self) -> None:
        for desk in self.desks.values():
            shared, here = desk.shared, self.sitting(desk.key)
            if desk.busy:
                continue
            if any(shared.seating.given_names[seat] != one.name for seat, one in here.items()):
                self.work(desk, partial(self._name_seats, desk), slow=True)
            elif not shared.is_over and desk.key in self.plan.get("finishing", ()):
                self.work(desk, shared.play_out, slow=True)
            elif not shared.is_over and self._is_due(shared, here):
                self.work(desk, shared.step, slow=True)

    def _is_due(self, shared: ClassTable, here: Mapping[int, Student]) -> bool:
        waited = monotonic() - shared.moved_at
        if shared.hand.is_over:
            return waited > BETWEEN_HANDS
        turns = shared.undecided if shared.hand.choosing_at_once() else [shared.hand.turn or 0]
        awaited = [here[seat] for seat in turns if seat in here]
        # If nobody at all is there, it is the network or the room that was down.
        anyone = any(student.lines for student in here.values())
        gone = all(one.removed or (anyone and one.away_for > PATIENCE) for one in awaited)
        return waited > PACE and gone

    def actions(self, form: Mapping[str, Any]) -> Actions:
        return {
            "finish": lambda _: self.plan.update(finishing=list(self.desks)),
            "nudge": self._nudge,
        }

    def _nudge(self, where: str) -> None:
        """Have a bot make the move that a table is waiting for, unless that has been made since."""
        key, _, stamp = where.partition(" ")
        if desk := self.desks.get(key):
            shared = desk.shared
            self.work(desk, lambda: str(shared.stamp) == stamp and shared.step(), slow=True)

    def score(self, student: Student) -> Score | None:
        """A match's total so far; a single hand's score once it is over."""
        if (key := self.places.get(student.id, "")) not in self.texts:
            return None
        game = self.desk(key).shared.game
        scored = game.is_over or (isinstance(game, Match) and game.past)
        return game.scores[self.plan["chairs"][student.id]] if scored else None

    def _was_helped(self, student: Student) -> bool:
        return self.plan["chairs"][student.id] in self.desk(self.places[student.id]).shared.helped

    def reader(self, student: Student) -> Callable[[], Any] | None:
        score = self.score(student)
        return None if score is None else lambda: score

    def summary(self, student: Student) -> str:
        if student.id not in self.places:
            return ""
        score = self.score(student)
        said = "playing" if score is None else signed(score)
        helped = ", with a bot's help" if self._was_helped(student) else ""
        return f"Table {self.places[student.id]}: {said}{helped}"

    def board(self) -> Html:
        playing = [desk for desk in self.desks.values() if not desk.shared.is_over]
        count = f"{len(self.desks) - len(playing)} of {counted(len(self.desks), 'table')} finished."
        chips = []
        for desk in playing:
            turn = self.sitting(desk.key).get(desk.shared.hand.turn)
            words = tag("b", f"Table {desk.key}"), " ", "in play"
            if turn:
                words = tag("b", f"Table {desk.key}"), " ", f"{self.room.public_name(turn)} to play"
            at, title = f"{desk.key} {desk.shared.stamp}", "Have a bot make this move"
            chips.append(button(words, "nudge", at, title=title, disabled=turn is None))
        scores = {one: s for one in self.room.lobby.students if (s := self.score(one)) is not None}
        ranked = sorted(scores.values(), reverse=True)
        rows = [
            (
                ranked.index(score) + 1,
                self.room.public_name(one) + (" (and a bot)" if self._was_helped(one) else ""),
                self.places[one.id],
                signed(score),
            )
            for one, score in sorted(scores.items(), key=lambda pair: -pair[1])
        ]
        standings = table(("Place", "Student", "Table", "Score"), rows)
        return joined(
            tag("p.ck-count", count),
            tag("div.ck-roll", chips),
            bool(rows) and tag("div.ck-scroll", standings, tabindex=0),
            bool(playing) and tag("div.ck-bar", button("Let bots finish every table", "finish")),
        )
