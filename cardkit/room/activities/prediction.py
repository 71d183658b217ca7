"""A prediction: answers gather unseen, and are then shown beside the result."""

import json
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from cardkit.errors import counted
from cardkit.markup import Html, button, joined, table, tag
from cardkit.probability.bar_tables import bar
from cardkit.room.activities.activity import Activity, Desk, waiting
from cardkit.room.lobby import Student
from cardkit.screens.predictions.answer_scale import Scale
from cardkit.screens.predictions.prediction_viewers import (
    FOUND,
    GUESSED,
    Outcome,
    QuestionViewer,
    ResultViewer,
)
from cardkit.screens.predictions.shared_questions import Predictions, Question
from cardkit.screens.viewer import Actions, Role

BANDS = 8  # for numbers, if the question gives none


class ClassPrediction(Activity):
    """Its source is the notebook's own question, whose viewers hold the result."""

    kind = "prediction"

    @staticmethod
    def plan_for(question: Question) -> dict[str, Any]:
        scale = question.scale
        plan = {"words": question.words, "answers": list(scale.choices) or scale.kind}
        plan["bands"] = [str(edge) for edge in scale.edges]
        return plan | {"cell": json.dumps(plan)}

    @property
    def title(self) -> str:
        return str(self.plan["words"])

    @property
    def scale(self) -> Scale:
        return Scale.of(self.plan["answers"], self.plan["bands"])

    def place_for(self, student: Student) -> str:
        return f"{self.round}-{student.id}"

    def shared(self, key: str) -> Question:
        return Predictions().ask(self.title, self.scale)

    def viewer(self, desk: Desk, student: Student) -> QuestionViewer:
        return QuestionViewer(desk.shared, Role.PLAYER)

    def answer(self, student: Student, round: int) -> Any:
        value = json.loads(self.texts.get(f"{round}-{student.id}", "{}")).get("value")
        return value if value is None or isinstance(self.plan["answers"], list) else Fraction(value)

    def answers(self, round: int) -> list[Any]:
        given = (self.answer(student, round) for student in self.room.lobby.students)
        return [value for value in given if value is not None]

    @property
    def rounds(self) -> list[dict[str, Any]]:
        """The `results` of each time that it was asked."""

        def of(round: int) -> dict[str, Any]:
            given = {one.name: self.answer(one, round) for one in self.room.lobby.students}
            return {name: value for name, value in given.items() if value is not None}

        return self.room.call(lambda: [of(round) for round in range(1, self.round + 1)])

    def reader(self, student: Student) -> Callable[[], Any] | None:
        value = self.answer(student, self.round)
        return None if value is None else lambda: value

    def summary(self, student: Student) -> str:
        given = [self.answer(student, round) for round in range(1, self.round + 1)]
        said = ["no answer" if value is None else self.scale.text(value) for value in given]
        return ", then ".join(said)

    def actions(self, form: Mapping[str, Any]) -> Actions:
        return {"answers": self._show_answers, "reveal": self._reveal, "again": self._ask_again}

    def _show_answers(self, _: str) -> None:
        self.plan["shown"] = True

    def _ask_again(self, _: str) -> None:
        if self.plan.pop("shown", False):  # a second click finds nothing on show
            self.plan.pop("result", None)
            self.plan.pop("wanted", None)
            self.clear_desks()

    def tick(self) -> None:
        if self.plan.get("wanted") and "result" not in self.plan and self._outcome():
            self.perform("reveal", "", {})  # its cell has now been run

    def _reveal(self, _: str) -> None:
        self.plan["shown"] = self.plan["wanted"] = True
        question = self.source
        if outcome := self._outcome():
            self.plan["result"] = [outcome.label, outcome.text, str(outcome.value)]
        if question and (answers := self.answers(self.round)):
            # The notebook's own cells then show the class's answers beside what they held back.
            scale = self.scale
            question.record(None, self._hands(scale, answers) if scale.groups else Counter(answers))

    def _outcome(self) -> Outcome | None:
        viewers = self.source.viewers if self.source else ()
        found = [viewer.outcome for viewer in viewers if isinstance(viewer, ResultViewer)]
        return next((outcome for outcome in reversed(found) if outcome.value is not None), None)

    def receive(self, student: Student, message: Mapping[str, Any]) -> None:
        if not self.plan.get("shown"):
            super().receive(student, message)

    def page(self, student: Student) -> str:
        if not self.plan.get("shown"):
            return super().page(student)
        own = tag("p", f"You: {self.summary(student)}.")
        return waiting(tag("p", tag("b", self.title)), own, self._histogram())

    def board(self) -> Html:
        count, size = len(self.answers(self.round)), len(self.room.lobby.students)
        again = f"Round {self.round}. " if self.round > 1 else ""
        answered = tag("p.ck-count", again, f"{count} of {counted(size, 'student')} answered.")
        reveal = button("Show the result", "reveal", kind="main")
        if not self.plan.get("shown"):
            return joined(
                answered, tag("div.ck-bar", button("Show the answers", "answers"), reveal)
            )
        unknown = not self._outcome() and "result" not in self.plan
        note = unknown and tag("p.ck-aside", "Run the cell that holds the result, to show it here.")
        buttons = button("Ask again", "again"), "result" not in self.plan and reveal
        return joined(answered, self._histogram(), tag("div.ck-bar", buttons), note)

    def _histogram(self) -> Html:
        rounds = [self.answers(round) for round in range(max(self.round - 1, 1), self.round + 1)]
        label, text, found = self.plan.get("result", ("", "", None))
        scale = self.scale
        if found is not None and not scale.choices:
            found = Fraction(found)
        if not scale.groups:
            scale = replace(scale, edges=_edges([value for each in rounds for value in each]))
        tallies = [self._hands(scale, answers) for answers in rounds]
        most, right = max(1, *(n for each in tallies for n in each.values())), None
        if found is not None:
            right = scale.group(found)
        rows = []
        for group in scale.groups:
            color = FOUND if group == right else GUESSED
            bars = [
                tag("div.ck-tally", bar(each[group] / most, color), each[group]) for each in tallies
            ]
            rows.append([tag("b", group, " ◀") if group == right else group, *bars])
        heads = ["", f"Round {self.round - 1}", f"Round {self.round}"] if self.round > 1 else []
        result = text and tag("p.ck-count", f"{label}: ", tag("b", text))
        return joined(table(heads, rows), result)

    @staticmethod
    def _hands(scale: Scale, answers: list[Any]) -> dict[Any, int]:
        return dict.fromkeys(scale.groups, 0) | Counter(map(scale.group, answers))


def _edges(values: list[Fraction]) -> tuple[Fraction, ...]:
    """Round edges for the middle of the guesses, so that a wild one does not squash the rest."""
    ordered = sorted(values) or [Fraction(0)]
    low, high = ordered[len(ordered) // 10], ordered[-1 - len(ordered) // 10]
    steps = (n * Fraction(10) ** power for power in range(-6, 102) for n in (1, 2, 5))
    whole = all(value.denominator == 1 for value in ordered)
    step = next(s for s in steps if s * (BANDS - 1) >= high - low and (s >= 1 or not whole))
    return tuple(step * n for n in range(low // step, high // step + 2))
