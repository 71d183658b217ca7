"""The room: who is in it, what they are doing, and what each device is sent."""

import json
import re
import secrets
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from time import monotonic, time
from typing import Any, TypeVar

from cardkit import files
from cardkit.errors import CardkitError, quoted, unknown
from cardkit.inputs import whole
from cardkit.markup import tag
from cardkit.room.activities.activity import Activity, waiting
from cardkit.room.activities.class_puzzle import ClassPuzzle
from cardkit.room.activities.prediction import ClassPrediction
from cardkit.room.activities.sample import ClassSample
from cardkit.room.activities.tables import ClassTables
from cardkit.room.link import Link, addresses
from cardkit.room.lobby import Lobby, Student, digest, join_form
from cardkit.room.relay import LETTERS
from cardkit.room.store import Store
from cardkit.screens.shared_state import SharedState
from cardkit.teaching.marking.sheets import new_csv

T = TypeVar("T")
KINDS = {kind.kind: kind for kind in (ClassPrediction, ClassPuzzle, ClassTables, ClassSample)}
CHOICES = ("paused", "locked", "hide_names", "current")
USUAL_PORT = 8700
WORKERS = 3  # for slow actions
SAME_CLASS = 3 * 3600  # seconds. After a longer break, opening the room starts a new class


@dataclass
class Settings:
    """The room itself, as it is saved."""

    code: str = field(default_factory=lambda: "".join(secrets.choice(LETTERS) for _ in range(5)))
    secret: str = field(default_factory=secrets.token_hex)  # shows a relay that the code is ours
    host: str = ""
    port: int = 0
    server: str = ""
    key: str = ""
    is_open: bool = False
    used_at: float = 0
    current: int = 0  # the activity's number, from 1
    paused: bool = False
    locked: bool = False
    hide_names: bool = False


@dataclass
class Device:
    token: str
    student: Student | None = None
    notice: str = ""
    sent: str = ""


class Room:
    """While it is open its own thread does everything; any other goes through `call`."""

    def __init__(self, path: Path) -> None:
        self.store, self.screen = Store(path), SharedState()  # the screen is the teacher's
        self.link: Link | None = None
        self.workers: Executor | None = None
        self.devices: dict[str, Device] = {}
        self.opened_at, self._drawn_at, self.visited = 0.0, 0.0, False
        self._load()

    def _load(self) -> None:
        self.settings, self.lobby = Settings(), Lobby(self.store)
        self.activities: list[Activity] = []
        try:
            for name, value in self.store.read().items():
                match name.split("/"):
                    case ["room"]:
                        self.settings = Settings(**value)
                    case ["student", id]:
                        self.lobby.everyone[id] = Student(**value)
                    case ["activity", number]:
                        self.activities.append(
                            KINDS[value["kind"]](self, int(number), value["plan"])
                        )
                    case ["desk", number, key]:
                        self.activities[int(number) - 1].texts[key] = value
        except (LookupError, TypeError):
            raise CardkitError(f"{self.store.path} is damaged. Move it, and try again.") from None
        finally:
            self.store.close()

    # What a teacher's cell may use.

    @property
    def is_open(self) -> bool:
        return self.link is not None

    @property
    def code(self) -> str | None:
        return self.settings.code if self.is_open else None

    @property
    def url(self) -> str | None:
        """What the QR code holds: the address, with the code."""
        return f"{self.address}/{self.settings.code}" if self.is_open else None

    @property
    def address(self) -> str:
        host = addresses()[0] if self.settings.host == "0.0.0.0" else self.settings.host
        host = f"[{host}]" if ":" in host else host
        return self.settings.server or f"http://{host}:{self.settings.port}"

    @property
    def students(self) -> dict[str, dict[int, str]]:
        """Who has joined and, by the activity's number, what each has done."""

        def done(student: Student) -> dict[int, str]:
            return {one.number: one.summary(student) for one in self.activities}

        return self.call(lambda: {one.name: done(one) for one in self.lobby.students})

    @property
    def activity(self) -> Activity | None:
        """What the class is doing now."""
        return self.activities[self.settings.current - 1] if self.settings.current else None

    @property
    def was_cut_short(self) -> bool:
        """Did a kernel stop, not long ago, with the room still open?"""
        return self.settings.is_open and time() - self.settings.used_at < SAME_CLASS

    def open(
        self,
        host: str | None = None,
        port: int | None = None,
        *,
        server: str | None = None,
        key: str | None = None,
    ) -> None:
        """Let students in: on this computer, or through the shared relay at `server`."""
        if self.is_open:
            return
        if server is not None and not (key and re.match(r"https?://\w", server := server.strip())):
            raise CardkitError(
                f"Cannot use the server {quoted(server)}. Give an address such as "
                "https://example.org/class, and that relay's key=."
            )
        if self.settings.used_at and time() - self.settings.used_at > SAME_CLASS:
            self.new_class()
        self.store.read()  # to find out now if another kernel has the room
        now = self.settings
        if (host, port, server) != (None, None, None):
            now.server, now.key = (server or "").rstrip("/"), key or ""
        link = Link(self)
        try:
            if not now.server:
                self._listen(link, host, port)
            self.link, self.workers = link, ThreadPoolExecutor(WORKERS, "room")
            self.opened_at = monotonic()
            own = f"http://127.0.0.1:{now.port}" if now.host == "0.0.0.0" else self.address
            link.connect(now.server or own, now.key, now.code, now.secret)
        except BaseException:
            self.link = self.workers = None
            link.stop()
            self.store.close()
            raise
        self.change(is_open=True)

    def _listen(self, link: Link, host: str | None, port: int | None) -> None:
        now, here = self.settings, addresses()
        now.host = host or (
            now.host if now.host in (*here, "0.0.0.0") and self.was_cut_short else here[0]
        )
        now.key = secrets.token_hex()
        if port is not None:
            now.port = link.listen(now.host, whole(port, "The port", 0, 65535), now.key)
            return
        try:
            now.port = link.listen(now.host, now.port or USUAL_PORT, now.key)
        except CardkitError:
            now.port = link.listen(now.host, 0, now.key)

    def close(self) -> None:
        """Close the port. The students' work is kept, and `results` still gives it."""
        if self.link and self.workers:
            self.change(is_open=False)
            self.link.stop()
            self.workers.shutdown(cancel_futures=True)
            self.link = self.workers = None
            self.cut_off()
            for activity in self.activities:
                activity.stop()
            self.store.close()
            self.screen.changed()
            self.settings_changed()

    def settings_changed(self) -> None:
        """For a subclass."""

    def new_class(self) -> None:
        """Close the room, and start with nobody in it. The old class's file is kept aside."""
        self.close()
        self.store.close()
        old = copy(self)  # for activities that a notebook still holds
        if self.store.path.exists():
            old.store = Store(files.set_aside(self.store.path))
        for activity in self.activities:
            activity.room = old
        self._load()
        self.screen.changed()

    def change(self, **settings: Any) -> None:
        """Set `paused`, `locked` or `hide_names`; or `current`, to go back to an activity."""

        for name in settings.keys() - {*CHOICES, "is_open"}:
            raise unknown("setting", name, CHOICES)

        def apply() -> None:
            if "current" in settings:
                settings["current"] = whole(settings["current"], "current", 0, len(self.activities))
            self.settings = replace(self.settings, **settings)
            if self.is_open:
                self.settings.used_at = time()
            self.store.put("room", asdict(self.settings))
            if self.activity:
                self.activity.seat(self.lobby.students)
            self.show(self.lobby.students)
            self.screen.changed()
            self.settings_changed()

        self.call(apply)

    def rename(self, name: str, new: str) -> None:
        self.call(lambda: self.lobby.rename(self.lobby.find(name), new))
        self.change()

    def remove(self, name: str) -> None:
        """Send a student back to the door. If they join again, their work is still theirs."""
        self.call(lambda: self._sign_out(self.lobby.find(name), removed=True))

    def free_seat(self, name: str) -> None:
        """Let the next device that joins under this name have this student's seat."""
        self.call(lambda: self._sign_out(self.lobby.find(name), token=""))

    def export(self, path: files.FilePath) -> None:
        """Write who did what as CSV. A file that is there already is kept under another name."""
        heads = ["student", *(f"{one.number}. {one.title}" for one in self.activities)]
        rows = [[name, *done.values()] for name, done in self.students.items()]
        files.write_keeping_old(path, new_csv([heads, *rows]))

    # For the activities and the panel.

    def call(self, job: Callable[[], T]) -> T:
        return self.link.call(job) if self.link else job()

    def begin(self, kind: type[Activity], plan: dict[str, Any]) -> Activity:
        self.activities.append(activity := kind(self, len(self.activities) + 1, plan))
        activity.save()
        return activity

    def public_name(self, student: Student) -> str:
        return f"Student {student.id}" if self.settings.hide_names else student.name

    def show(self, students: Iterable[Student]) -> None:
        for student in students:
            for line in student.lines:
                self._send(line)

    def _send(self, line: str) -> None:
        device, activity = self.devices[line], self.activity
        page: str
        if device.student is None:
            page = tag("div", join_form(device.notice), data_stamp=0, data_say=device.notice)
        elif self.settings.paused:
            page = waiting(tag("b", "Paused. "), "Eyes on your teacher.")
        else:
            page = (
                activity.page(device.student)
                if activity
                else waiting("You are in. Wait for your teacher.")
            )
        name = device.student.name if device.student else ""
        text = json.dumps({"html": page, "name": name, "at": self._moment()}, ensure_ascii=False)
        if text != device.sent and self.link:
            device.sent = text
            self.link.tell(line, text)

    def _moment(self) -> str:
        """A click that was aimed at another activity, or at an earlier round, is dropped."""
        return f"{self.activity.number}.{self.activity.round}" if self.activity else ""

    def _sign_out(self, student: Student, **changes: Any) -> None:
        vars(student).update(changes)
        self.lobby.save(student)
        for line in list(student.lines):
            self._part(line)
            self.devices[line].notice = "Your teacher has signed you out."
            self._send(line)

    def _part(self, line: str) -> None:
        if student := self.devices[line].student:
            student.lines.discard(line)
            student.left_at, self.devices[line].student = monotonic(), None

    # For the link.

    def hear(self, line: str, text: str) -> None:
        if not text and line in self.devices:
            self._part(line)
            del self.devices[line]
        with self._going_on(), suppress(json.JSONDecodeError, RecursionError):
            match json.loads(text):
                case {"ping": _} if self.link:
                    self.link.tell(line, "{}")
                case {"token": str(token)} if line not in self.devices and len(token) >= 16:
                    self.devices[line], self.visited = Device(digest(token)), True
                    self._admit(line, self.lobby.holding(digest(token)))
                case {"do": str(), "form": dict(form)} as message if line in self.devices:
                    if all(isinstance(value, str | bool) for value in form.values()):
                        self._act(line, message, form)

    def _act(self, line: str, message: Any, form: dict[str, Any]) -> None:
        device = self.devices[line]
        if device.student is None and message["do"] == "join":
            name = "" if message.get("with") else str(form.get("name", ""))
            try:
                student = self.lobby.holding(device.token)  # in another tab
                if student is None or student.removed:
                    student = self.lobby.join(device.token, name, self.settings.locked)
                self._admit(line, student)
            except CardkitError as error:
                device.notice = str(error)
                self._send(line)
        elif message.get("at") != self._moment() or self.settings.paused:
            return
        elif device.student and self.activity:
            self.activity.receive(device.student, message)

    def _admit(self, line: str, student: Student | None) -> None:
        if student and not student.removed:
            self.devices[line].student = student
            student.lines.add(line)
            if self.activity:
                self.activity.seat([student])
        self._send(line)

    @contextmanager
    def _going_on(self) -> Iterator[None]:
        """A failure, perhaps in a teacher's own game, must not take the room's thread with it."""
        try:
            yield
        except Exception as error:
            if self.activity:
                self.activity.trouble = f"Something failed with {type(error).__name__}."

    def cut_off(self) -> None:
        for line in self.devices:
            self._part(line)
        self.devices.clear()

    def tick(self) -> None:
        if self.activity and not self.settings.paused:
            with self._going_on():
                self.activity.tick()
        if self.settings.is_open and time() - self.settings.used_at > 60:
            self.settings.used_at = time()
            self.store.put("room", asdict(self.settings))
        if monotonic() - self._drawn_at > 0.7:
            self._drawn_at = monotonic()
            self.screen.changed()
