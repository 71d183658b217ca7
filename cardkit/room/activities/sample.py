"""Each student deals hands, and the class's histogram grows towards the exact one."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from cardkit.chance import as_seed, generator
from cardkit.errors import CardkitError, counted
from cardkit.markup import Html, joined, tag
from cardkit.probability.outcomes import label
from cardkit.room.activities.activity import Activity, Desk
from cardkit.room.lobby import Student
from cardkit.screens.deals import Deals, DealsViewer, Experiment, histogram
from cardkit.screens.viewer import Role, Viewer


class ClassSample(Activity):
    """Its source is an Experiment, which is code, and so must be run again after a restart."""

    kind = "sample"

    @staticmethod
    def plan_for(experiment: Experiment) -> dict[str, Any]:
        # A few seeded outcomes tell one cell's experiment from another's.
        rng = generator("which")
        marks = [label(experiment.deal(rng)[1]) for _ in range(12)]
        cell = f"{experiment.xlabel}: {' '.join(marks)}"
        return {"cell": cell, "xlabel": experiment.xlabel, "seed": as_seed(None)}

    @property
    def title(self) -> str:
        return f"Deal, and count: {self.plan['xlabel']}"

    def shared(self, key: str) -> Any:
        if self.source is None:
            raise CardkitError(
                "The class's deals are kept. Run the sample's cell, and give it to room.sent()."
            )
        return Deals(self.source, generator(self.plan["seed"], key))

    def viewer(self, desk: Desk, student: Student) -> DealsViewer:
        return DealsViewer(desk.shared, Role.PLAYER)

    def is_slow(self, desk: Desk, viewer: Viewer[Any], action: str) -> bool:
        return True  # it is the teacher's own code

    def reader(self, student: Student) -> Callable[[], Any] | None:
        count = int(self.texts.get(student.id, 0))
        outcomes = self.desk(student.id).shared.outcomes[:count] if count else []
        return outcomes.copy if outcomes else None

    def summary(self, student: Student) -> str:
        return counted(int(self.texts.get(student.id, 0)), "deal")

    def board(self) -> Html:
        if self.source is None:
            return Html()
        each = [read() for one in self.room.lobby.students if (read := self.reader(one))]
        seen = Counter(outcome for outcomes in each for outcome in outcomes)
        count = f"{counted(seen.total(), 'deal')}, by {counted(len(each), 'student')}."
        return joined(tag("p.ck-count", count), histogram(seen, self.source.exact))
