"""Telling answers apart, within a class and from one run of the marking to the next."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from hashlib import sha256
from pathlib import Path

from cardkit import files
from cardkit.teaching.authoring.worksheet import Exercise, Worksheet
from cardkit.teaching.marking.papers import Paper
from cardkit.teaching.marking.roster import student_key


def answer_id(paper: Paper, exercise: Exercise) -> str:
    answer = paper.answers[exercise.name]
    if exercise.by_hand and answer.status == "handed in":
        return _id(f"{answer.answer} {answer.beside}")
    return _id(f"{answer.typed} {answer.answer}")


def likeness(paper: Paper, exercise: Exercise) -> str:
    """The same for answers to one version of a question that differ only in case or spacing."""
    answer, one = paper.answers[exercise.name], paper.submission
    words = answer.typed.casefold().rstrip(".") if exercise.by_hand else answer.typed
    rest = answer.beside if exercise.by_hand else answer.answer
    # A doubt about a whole notebook is about that student, and not about an answer.
    whose = (one.parcel.account or one.who.id) if one.unsure or not answer.typed else ""
    question = f"{exercise.name} {answer.checks} {answer.prompt}"
    return _digest(f"{question} {whose} {paper.files} {words} {rest}")[:24]


def _id(text: str) -> str:
    return "v" + _digest(text)[:6]  # the letter keeps a spreadsheet from reading it as a number


def _digest(text: str) -> str:
    return sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()


class History:
    """The answers of earlier runs, which say what each typed mark was for."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / ".results" / "answers.json"
        self.known: dict[str, str] = {}
        with suppress(OSError, ValueError, LookupError, TypeError):
            self.known = dict(json.loads(self.path.read_bytes())["known"])

    def is_for(
        self, student: str, id: str, mark: Decimal | None, paper: Paper, exercise: Exercise
    ) -> bool:
        """Was a row with this student, answer id and mark typed for the paper's present answer?"""
        now, where = answer_id(paper, exercise), f"{exercise.name} {student_key(student)}"
        if not id:  # it is for the answer that was on show when it was typed
            last = self.known.get(f"last {where}", now)
            id = self.known.setdefault(f"row {where} {mark and mark.normalize()}", last)
        elif (
            id == _id(paper.answers[exercise.name].answer)
            and f"like {where} {id}" not in self.known
        ):
            id = self.known.setdefault(f"row {where} {id}", now)  # the first release's kind of id
        return id == now

    def likeness(self, student: str, question: str, id: str) -> str:
        return self.known.get(f"like {question} {student_key(student)} {id}", "")

    def save(self, owners: Mapping[str, Sequence[Paper]], sheet: Worksheet) -> None:
        for student, (paper, *_) in owners.items():
            for name, exercise in sheet.exercises.items():
                self.known[f"last {name} {student}"] = id = answer_id(paper, exercise)
                if paper.needs_a_person(exercise):
                    self.known[f"like {name} {student} {id}"] = likeness(paper, exercise)
        files.write(self.path, json.dumps({"format": 1, "known": self.known}))
