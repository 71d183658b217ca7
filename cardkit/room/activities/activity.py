"""Something that the class does, at desks. A desk is one shared screen, and those at it."""

import asyncio
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from typing import Any, ClassVar, Protocol, TypeVar

from cardkit.errors import CardkitError
from cardkit.markup import Html, tag
from cardkit.room.lobby import Lobby, Student
from cardkit.room.store import Store
from cardkit.screens.saving_and_resuming import Saved
from cardkit.screens.viewer import Actions, Viewer

T = TypeVar("T")
Job = Callable[[], object]
MAX_WAITING = 10  # actions at one desk, behind a slow one


class Host(Protocol):
    """As much of the room as an activity knows."""

    store: Store
    lobby: Lobby
    workers: Executor | None  # None while the room is closed

    def call(self, job: Callable[[], T]) -> T: ...
    def show(self, students: Iterable[Student]) -> None: ...
    def public_name(self, student: Student) -> str: ...


class InRoom:
    """For a shared state that the room saves, in place of the screen's own files."""

    def save(self) -> None:
        pass

    def look_for_earlier(self) -> None:
        pass


class Desk:
    """Its jobs are done one at a time, and slow ones away from the room's thread."""

    def __init__(self, key: str, shared: Any) -> None:
        self.key, self.shared = key, shared
        self.viewers: dict[str, Viewer[Any]] = {}  # by student
        self.pages: dict[str, str] = {}  # as they stood when the desk was last saved
        self.jobs: deque[tuple[Job, bool]] = deque()
        self.busy = False


class Activity(ABC):
    """`plan` is all that the teacher chose and who sits where, as JSON."""

    kind: ClassVar[str]

    def __init__(self, room: Host, number: int, plan: dict[str, Any]) -> None:
        self.room, self.number, self.plan = room, number, plan
        self.places: dict[str, str] = plan.setdefault("places", {})  # each student's desk
        self.texts: dict[str, str] = {}  # each desk, as saved
        self.desks: dict[str, Desk] = {}
        self.source: Any = None  # the notebook's own screen; None after a restart, until it is run
        self.trouble = ""

    # What each kind says.

    @property
    @abstractmethod
    def title(self) -> str:
        """It gives nothing away."""

    @abstractmethod
    def shared(self, key: str) -> Saved:
        """A new desk's shared state."""

    @abstractmethod
    def viewer(self, desk: Desk, student: Student) -> Viewer[Any]: ...

    @abstractmethod
    def board(self) -> Html:
        """For the projector."""

    @abstractmethod
    def reader(self, student: Student) -> Callable[[], Any] | None:
        """What makes a student's result from the work as it is now; None if there is none."""

    @abstractmethod
    def summary(self, student: Student) -> str:
        """What a student has done, in a few words."""

    @property
    def is_finished(self) -> bool:
        return bool(self.plan.get("shown"))

    def attach(self, source: Any) -> None:
        self.source = source

    def place_for(self, student: Student) -> str:
        return student.id

    def is_slow(self, desk: Desk, viewer: Viewer[Any], action: str) -> bool:
        return False

    def actions(self, form: Mapping[str, Any]) -> Actions:
        """The teacher's."""
        return {}

    def tick(self) -> None:  # noqa: B027
        """Do whatever is due by the clock."""

    # For the teacher's next cell.

    @property
    def results(self) -> dict[str, Any]:
        """Each student's work so far, by name. It does not change as they go on."""
        lobby = self.room.lobby
        readers = self.room.call(lambda: {one.name: self.reader(one) for one in lobby.students})
        return {name: read() for name, read in readers.items() if read}

    def do(self, action: str, arg: object = "", **form: Any) -> None:
        """Press one of this activity's buttons from Python, such as "reveal"."""
        self.room.call(lambda: self.perform(action, str(arg), form))

    def __repr__(self) -> str:
        return f"<Activity {self.number}: {self.title}>"

    # Running it.

    def perform(self, action: str, arg: str, form: Mapping[str, Any]) -> None:
        if action not in (actions := self.actions(form)):
            raise CardkitError(f"That cannot be done now. Try one of: {', '.join(actions)}.")
        actions[action](arg)
        self.save()
        self.room.show(self.room.lobby.students)

    def save(self) -> None:
        self.room.store.put(f"activity/{self.number}", {"kind": self.kind, "plan": self.plan})

    def keep(self, key: str, text: str) -> None:
        """Save a desk."""
        if text != self.texts.get(key):
            self.texts[key] = text
            self.room.store.put(f"desk/{self.number}/{key}", text)

    def seat(self, students: Sequence[Student]) -> None:
        """Give each the desk that they had or, if they are here, a new one."""
        students = [one for one in students if one.lines or one.id in self.places]
        newcomers = [student for student in students if student.id not in self.places]
        for student in newcomers:
            self.places[student.id] = self.place_for(student)
        if newcomers:
            self.save()
        self.trouble = ""
        try:
            for student in students:
                if student.id not in (desk := self.desk(self.places[student.id])).viewers:
                    self.work(desk, self._sitting_down(desk, student))
        except CardkitError as error:
            self.trouble = str(error)

    def _sitting_down(self, desk: Desk, student: Student) -> Job:
        def sit() -> None:
            if student.id not in desk.viewers:
                desk.viewers[student.id] = self.viewer(desk, student)

        return sit

    def desk(self, key: str) -> Desk:
        if key not in self.desks:
            shared = self.shared(key)
            if self.texts.get(key):
                shared.restore(self.texts[key])
            self.desks[key] = Desk(key, shared)
        return self.desks[key]

    def desk_of(self, student: Student) -> Desk | None:
        return self.desks.get(self.places.get(student.id, ""))

    def stop(self) -> None:
        """The room has closed, perhaps during a job. Desks come back as they were saved."""
        self.desks.clear()

    def clear_desks(self) -> None:
        """Seat everyone afresh, at desks with new names. The old ones stay on the disk."""
        self.plan["round"] = self.round + 1
        self.places.clear()
        self.desks.clear()
        self.seat(self.room.lobby.students)

    @property
    def round(self) -> int:
        return int(self.plan.get("round", 1))

    def page(self, student: Student) -> str:
        desk = self.desk_of(student)
        return (desk and desk.pages.get(student.id)) or waiting("Wait for your teacher.")

    def receive(self, student: Student, message: Mapping[str, Any]) -> None:
        desk = self.desk_of(student)
        if desk and (viewer := desk.viewers.get(student.id)) and len(desk.jobs) < MAX_WAITING:
            slow = self.is_slow(desk, viewer, str(message.get("do")))
            self.work(desk, lambda: viewer.receive(message), slow)

    def work(self, desk: Desk, job: Job, slow: bool = False) -> None:
        desk.jobs.append((job, slow))
        self._go_on(desk)

    def _go_on(self, desk: Desk) -> None:
        while desk.jobs and not desk.busy:
            job, slow = desk.jobs.popleft()
            desk.busy = True
            if slow:
                self.in_background(job, lambda _: self._done(desk))
            else:
                self._attempt(job)
                self._done(desk)

    def _done(self, desk: Desk) -> None:
        """Save first, so that nobody sees a move accepted that a restart would lose."""
        desk.busy = False
        self.keep(desk.key, desk.shared.saved_text())
        desk.pages = {id: viewer.html for id, viewer in desk.viewers.items()}
        self.room.show(self.room.lobby.everyone[id] for id in desk.viewers)
        self._go_on(desk)

    def in_background(self, job: Job, then: Callable[[Any], object]) -> None:
        """`then` gets the job's result, back in the room's thread."""
        if self.room.workers is None:
            then(self._attempt(job))
            return
        future = asyncio.get_running_loop().run_in_executor(self.room.workers, self._attempt, job)

        def finished(_: object) -> None:
            with suppress(asyncio.CancelledError):
                then(future.result())

        future.add_done_callback(finished)

    def _attempt(self, job: Job) -> object:
        try:
            return job()
        except Exception as error:  # one desk's failure must not end the class
            self.trouble = f"Something failed with {type(error).__name__}."
            return None


def waiting(*words: Any) -> Html:
    return tag("div", tag("div.ck-box.ck-door", words), data_stamp=0, data_say="")
