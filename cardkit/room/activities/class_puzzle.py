"""One secret rule for the whole class, alone or in teams, and then a debrief of the class."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from cardkit.errors import CardkitError, counted, listed
from cardkit.induction import Puzzle, Rule, handin
from cardkit.induction.lab.debrief import Debrief
from cardkit.induction.lab.investigation import Investigation
from cardkit.induction.puzzle import guessed_rule
from cardkit.inputs import whole
from cardkit.markup import Html, button, joined, menu, tag
from cardkit.room.activities import class_debrief
from cardkit.room.activities.activity import Activity, Desk, InRoom, waiting
from cardkit.room.lobby import Student
from cardkit.screens.lab import evidence_and_pack
from cardkit.screens.lab.lab_viewer import LabViewer
from cardkit.screens.lab.shared_solo import SharedSolo
from cardkit.screens.lab.solo_viewer import SoloViewer
from cardkit.screens.shared_state import SharedState
from cardkit.screens.viewer import Actions, Role, Viewer

QUICK = {"card", "call", "stop", "strike", "hint", "new_line", "drawer", "menus", "four_colors"}
TEAMS = {1: "Alone", 2: "In pairs", 3: "In threes", 4: "In fours"}


class ClassLab(InRoom, SharedSolo):
    pass


class Solver(SoloViewer):
    """The coach is the teacher's to give, and the debrief comes at the end."""

    players_tabs = ("State the rule", "Log", "More")

    def actions(self) -> Actions:
        return {do: action for do, action in super().actions().items() if do != "coach"}


class DealersRule(SharedState):
    text = ""

    def saved_text(self) -> str:
        return self.text

    def restore(self, text: str) -> None:
        self.text = text


class Dealer(LabViewer[Any]):
    """A student who chooses the rule."""

    title, players_tabs, closes_tab = "Your secret rule", (), frozenset()

    def actions(self) -> Actions:
        form = {"menus": lambda _: self.draft.update(self.form), "typing": self._type_instead}
        return {} if self.shared.text else form | {"deal": self._deal}

    def _deal(self, _: str) -> None:
        puzzle = Puzzle(guessed_rule(self.stated()))
        if puzzle.warning:
            raise CardkitError(puzzle.warning)
        self.shared.text = puzzle.rule.text

    def page(self) -> tuple[Any, str]:
        if self.shared.text:
            rule = evidence_and_pack.worded(Rule.parse(self.shared.text))
            return tag("div.ck-box", tag("p", "The class is looking for your rule: ", rule)), ""
        ask = tag("p", tag("b", "You are the dealer. "), "Make up a rule that the class can find.")
        form = self.ask_for_rule("deal", "Use this rule")
        return tag("div.ck-box", ask, form, self.controls().alert()), ""

    def still(self) -> str:
        return ""


class ClassPuzzle(Activity):
    kind = "puzzle"

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.debriefs: dict[str, Debrief | None] = {}  # by desk; the learner's is under ""
        self._analyzing = False

    @staticmethod
    def plan_for(lab: SharedSolo, team_size: int = 1) -> dict[str, Any]:
        record = lab.record
        if record.puzzle.rule.text is None:
            raise CardkitError("A class's rule must be text, since a function cannot be saved.")
        return {
            "cell": lab.kind,
            "code": str(record.puzzle),
            "starter": record.starter.code,
            "hand": record.hand_size,
            "error": record.error,
            "coach": lab.coaching,
            "team_size": whole(team_size, "team_size", 1, 12),
        }

    @property
    def title(self) -> str:
        return "Find the secret rule"

    @property
    def dealers_desk(self) -> str:
        return f"{self.round}-dealer"

    def record(self) -> Investigation:
        """The puzzle, with nothing tried yet."""
        plan, settings = self.plan, {"hand": self.plan["hand"], "error": self.plan["error"]}
        if not plan.get("dealer"):
            return Investigation(plan["code"], starter=plan["starter"], **settings)
        if not (text := self.texts.get(self.dealers_desk)):
            raise CardkitError("The dealer is choosing a rule.")
        return Investigation(Rule.parse(text), **settings)

    def attach(self, source: Any) -> None:
        """After a restart, a cell that draws its rule at random is given the class's again."""
        super().attach(source)
        if str(source.record.puzzle) != self.plan["code"] and not source.record.plays:
            settings = {name: self.plan[name] for name in ("starter", "hand", "error")}
            source.original = Investigation(self.plan["code"], **settings)
            source.restore(handin.as_text(source.original))

    def place_for(self, student: Student) -> str:
        if student.id == self.plan.get("dealer"):
            return self.dealers_desk
        solvers = sum(key != self.dealers_desk for key in self.places.values())
        return f"{self.round}-{solvers // self.plan['team_size'] + 1}"

    def seat(self, students: Sequence[Student]) -> None:
        super().seat(sorted(students, key=lambda one: one.id != self.plan.get("dealer")))

    def shared(self, key: str) -> Any:
        if key == self.dealers_desk:
            return DealersRule()
        return ClassLab(self.record(), self.plan["coach"])

    def viewer(self, desk: Desk, student: Student) -> Viewer[Any]:
        return (Dealer if desk.key == self.dealers_desk else Solver)(desk.shared, Role.PLAYER)

    def is_slow(self, desk: Desk, viewer: Viewer[Any], action: str) -> bool:
        return action not in QUICK or self.plan["coach"]

    def teams(self) -> dict[str, list[Student]]:
        """Those who are looking for the rule, by desk."""
        found: dict[str, list[Student]] = {}
        for student in self.room.lobby.students:
            key = self.places.get(student.id)
            if key and key != self.dealers_desk:
                found.setdefault(key, []).append(student)
        return found

    def records(self) -> dict[str, Investigation]:
        return {key: self.desks[key].shared.record for key in self.teams() if key in self.desks}

    def reader(self, student: Student) -> Callable[[], Any] | None:
        key = self.places.get(student.id, "")
        if key == self.dealers_desk or key not in self.texts:
            return None
        return partial(_read, self.texts[key], student.name)

    def summary(self, student: Student) -> str:
        if student.id == self.plan.get("dealer"):
            return "Dealer."
        if not (key := self.places.get(student.id)) or key not in self.texts:
            return ""
        record = self.desk(key).shared.record
        tried = " ".join(f"{card.code}{'+' if right else '-'}" for _, card, right in record.plays)
        return f"{record.result} {tried}".strip()

    def actions(self, form: Mapping[str, Any]) -> Actions:
        actions: Actions = {"reveal": self._reveal}
        begun = any(one.plays or one.conjectures for one in self.records().values())
        if not (begun or self.plan.get("shown")):
            actions |= {"teams": self._form_teams, "dealer": self._choose_dealer}
        return actions

    def _form_teams(self, size: str) -> None:
        self.plan["team_size"] = whole(size, "A team's size", 1, 12)
        # The dealer's rule goes on to the next round.
        self.keep(f"{self.round + 1}-dealer", self.texts.get(self.dealers_desk, ""))
        self.clear_desks()

    def _choose_dealer(self, who: str) -> None:
        lobby = self.room.lobby
        self.plan["dealer"] = who if who in ("", *lobby.everyone) else lobby.find(who).id
        self.clear_desks()

    def _reveal(self, _: str) -> None:
        self.record()  # there may be no rule yet
        self.plan["shown"] = True

    def tick(self) -> None:
        dealer = self.room.lobby.everyone.get(self.plan.get("dealer", ""))
        has_dealt = self.texts.get(self.dealers_desk)
        if dealer and dealer.removed and not has_dealt:
            self.perform("dealer", "", {})
        if self.trouble and has_dealt:
            self.seat(self.room.lobby.students)
        if self.plan.get("shown"):
            self._analyze()

    def stop(self) -> None:
        super().stop()
        self._analyzing = False

    def _analyze(self) -> None:
        """One desk at a time, so that play elsewhere is never kept waiting."""
        todo = [key for key in ("", *self.records()) if key not in self.debriefs]
        if todo and not self._analyzing:
            key, self._analyzing = todo[0], True

            def done(debrief: Debrief | None) -> None:
                self.debriefs[key], self._analyzing = debrief, False
                self.room.show(self.teams().get(key, []))
                self._analyze()

            text = self.texts.get(key, "")
            alone = partial(class_debrief.learners_own, self.record())
            self.in_background((lambda: handin.read(text).debrief()) if key else alone, done)

    def receive(self, student: Student, message: Mapping[str, Any]) -> None:
        if not self.plan.get("shown"):
            super().receive(student, message)

    def page(self, student: Student) -> str:
        key = self.places.get(student.id, "")
        if self.plan.get("shown"):
            debrief = self.debriefs.get(key) if key else None
            said = (tag("p", sentence) for sentence in debrief.sentences()) if debrief else None
            return waiting(self._rule(), said)
        if self.plan.get("dealer") and key not in self.desks:
            return waiting("The dealer is choosing a rule.")
        page = super().page(student)
        if self.plan["team_size"] > 1:
            mates = [one.name for one in self.teams().get(key, []) if one is not student]
            if mates:
                page += tag("p.ck-aside", f"With {listed(mates)}.")
        return page

    def _rule(self) -> Html:
        return tag("p", "The secret rule: ", evidence_and_pack.worded(self.record().puzzle.rule))

    def board(self) -> Html:
        records, teams = self.records(), self.teams()
        names = {key: listed(map(self.room.public_name, teams[key])) for key in records}
        solved = sum(record.solved for record in records.values())
        plays = counted(sum(len(record.plays) for record in records.values()), "card")
        count = tag("p.ck-count", f"{solved} of {len(records)} have found it. {plays} tried.")
        if self.plan.get("shown"):
            return joined(self._rule(), count, class_debrief.draw(records, names, self.debriefs))
        chips = (
            tag(
                "span.ck-pupil.ck-done" if one.solved else "span.ck-pupil",
                "★ " if one.solved else "",
                names[key],
                " ",
                tag("b", len(one.plays)),
            )
            for key, one in records.items()
        )
        reveal = button("Reveal the rule, and debrief", "reveal", kind="main")
        return joined(
            count,
            tag("div.ck-roll", chips),
            _ideas(records),
            tag("div.ck-bar", self._choices(), reveal),
        )

    def _choices(self) -> Html | None:
        if "teams" not in self.actions({}):
            return None
        students = self.room.lobby.students
        dealers = {"": "My rule"} | {
            one.id: f"{self.room.public_name(one)} deals" for one in students
        }
        return joined(
            menu("teams", TEAMS, self.plan["team_size"], data_do="teams", aria_label="Teams"),
            menu(
                "dealer",
                dealers,
                self.plan.get("dealer", ""),
                data_do="dealer",
                aria_label="Dealer",
            ),
        )


def _read(text: str, name: str) -> Investigation:
    record = handin.read(text)
    record.name = name
    return record


def _ideas(records: Mapping[str, Investigation]) -> Html | None:
    """Only refuted rules are worded: one that still stands may be the secret."""
    logs = [record.conjectures for record in records.values()]
    fallen = Counter(
        words
        for log in logs
        for words in {entry.rule.describe() for entry in log if entry.rule and not entry.standing}
    )
    standing = sum(entry.standing and not entry.correct for log in logs for entry in log)
    if not (fallen or standing):
        return None
    items = (tag("li", tag("s", words), f" × {n}") for words, n in fallen.most_common(5))
    said = f"{counted(standing, 'conjecture')} still standing.{' Refuted:' if fallen else ''}"
    return joined(tag("p", said), tag("ul", items))
