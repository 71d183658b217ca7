"""Who is in the class. A device proves whose it is by a token that it made up."""

import secrets
from dataclasses import dataclass, field
from hashlib import sha256
from time import monotonic

from cardkit.errors import CardkitError, unknown
from cardkit.inputs import one_line, tidy
from cardkit.markup import Html, button, joined, tag
from cardkit.room.store import Store
from cardkit.screens.controls import submit
from cardkit.screens.table.seating import MAX_NAME

MAX_STUDENTS = 500
MOODS = "Bold Brisk Calm Clever Curious Eager Jolly Keen Lucky Merry Nimble Quiet Swift Witty"
ANIMALS = "Badger Crane Dolphin Falcon Fox Gecko Heron Koala Lynx Moose Otter Owl Puffin Robin Yak"


@dataclass(eq=False)
class Student:
    id: str
    name: str
    token: str  # its digest; empty if the next device to give this name may have the seat
    removed: bool = False
    lines: set[str] = field(default_factory=set)  # to their devices
    left_at: float = field(default_factory=monotonic)

    @property
    def away_for(self) -> float:
        """In seconds."""
        return 0 if self.lines else monotonic() - self.left_at


def digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


class Lobby:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.everyone: dict[str, Student] = {}  # by id, even those who were removed

    @property
    def students(self) -> list[Student]:
        return [student for student in self.everyone.values() if not student.removed]

    def holding(self, token: str) -> Student | None:
        return next((one for one in self.everyone.values() if one.token == token), None)

    def called(self, name: str) -> Student | None:
        key = tidy(name)
        return next((one for one in self.everyone.values() if tidy(one.name) == key), None)

    def find(self, name: str) -> Student:
        if (student := self.called(name)) is None:
            raise unknown("student called", name, (one.name for one in self.students))
        return student

    def join(self, token: str, typed: str, locked: bool) -> Student:
        name = one_line(typed) or self._made_up_name()
        student, namesake = self.holding(token), self.called(name)
        if student is None and namesake and not namesake.token:
            student = namesake
        elif locked:
            raise CardkitError("The room is locked. Ask your teacher to unlock it.")
        if student is None and len(self.everyone) >= MAX_STUDENTS:
            raise CardkitError(f"The room is at its limit of {MAX_STUDENTS} students.")
        student = student or Student(str(len(self.everyone) + 1), "", token)
        self._check(name, student)
        student.name, student.token, student.removed = name, token, False
        self.everyone[student.id] = student
        self.save(student)
        return student

    def rename(self, student: Student, typed: str) -> None:
        self._check(name := one_line(typed), student)
        student.name = name
        self.save(student)

    def save(self, student: Student) -> None:
        kept = {name: getattr(student, name) for name in ("id", "name", "token", "removed")}
        self.store.put(f"student/{student.id}", kept)

    def _check(self, name: str, student: Student) -> None:
        if not tidy(name) or len(name) > MAX_NAME:
            raise CardkitError(f"Give a name of 1 to {MAX_NAME} characters.")
        if self.called(name) not in (None, student):
            raise CardkitError(
                f"Someone here is called {name} already. Add an initial or, if that is you on "
                "another device, ask your teacher to free your seat."
            )

    def _made_up_name(self) -> str:
        name = f"{secrets.choice(MOODS.split())} {secrets.choice(ANIMALS.split())}"
        return f"{name} {len(self.everyone) + 1}" if self.called(name) else name


def join_form(notice: str) -> Html:
    box = tag("input", name="name", maxlength=MAX_NAME, autocomplete="off", data_focus="now")
    return tag(
        "form.ck-box.ck-door",
        tag("label", tag("b", "What shall we call you?"), box),
        notice and tag("p.ck-notice", notice),
        joined(submit("Join"), button("Make up a name for me", "join", "any")),
        data_do="join",
    )
