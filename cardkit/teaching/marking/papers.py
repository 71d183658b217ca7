"""Marking many submissions at once, and remembering the results so that marking again is quick."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from decimal import Decimal
from functools import lru_cache, partial
from hashlib import sha256
from importlib.metadata import version as installed
from pathlib import Path
from threading import Event

import psutil

from cardkit import files
from cardkit.errors import counted, listed
from cardkit.probability.progress import progress_bar
from cardkit.teaching import notebooks
from cardkit.teaching.authoring import build
from cardkit.teaching.authoring.statements import as_typed
from cardkit.teaching.authoring.worksheet import Exercise, Worksheet
from cardkit.teaching.marking import watchdog
from cardkit.teaching.marking.assign import worked_answer
from cardkit.teaching.marking.assignment import Assignment
from cardkit.teaching.marking.doubts import Comparison
from cardkit.teaching.marking.submissions import Submission
from cardkit.teaching.marking.watchdog import Job, Limits, Outcome
from cardkit.teaching.marking.work import Work, attached, read_work

MAX_SHOWN = 20_000  # characters of a student's code for one question


@dataclass
class Answer(Outcome):
    """One student's outcome for one question, with all that a person needs to mark it."""

    prompt: str = ""  # as their version words it
    checks: str = ""  # a digest of their version's
    typed: str = ""  # their words, or their code
    beside: str = ""  # what else they typed near their words
    doubt: str = ""  # why a person must look at it
    key: str = ""  # the right answer, for that person


@dataclass
class Paper:
    """One submission, marked."""

    submission: Submission
    answers: dict[str, Answer] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    files: str = ""  # a digest of the student's other files
    given: dict[str, Decimal] = field(default_factory=dict)  # marks typed by the instructor
    comments: dict[str, str] = field(default_factory=dict)

    def doubt(self, name: str) -> str:
        return self.submission.unsure or self.answers[name].doubt

    def needs_a_person(self, exercise: Exercise) -> bool:
        # A written answer is worth reading even if a stray quote in it has stopped its cell.
        answer = self.answers[exercise.name]
        written = exercise.by_hand and answer.status != "blank" and answer.typed
        return bool(written or self.doubt(exercise.name))

    def mark(self, exercise: Exercise) -> Decimal | None:
        """The points for one question, or None while it waits for the instructor."""
        if exercise.name in self.given:
            return self.given[exercise.name]
        if self.needs_a_person(exercise):
            return None
        return min(Decimal(str(self.answers[exercise.name].earned)), points(exercise))

    def total(self, sheet: Worksheet) -> Decimal:
        return sum(filter(None, map(self.mark, sheet.exercises.values())), Decimal(0))

    def waiting(self, sheet: Worksheet) -> int:
        return sum(self.mark(exercise) is None for exercise in sheet.exercises.values())

    @property
    def open_doubts(self) -> dict[str, list[str]]:
        """The questions that still wait for a person, by the reason."""
        found: dict[str, list[str]] = {}
        for name in self.answers:
            if self.doubt(name) and name not in self.given:
                found.setdefault(self.doubt(name), []).append(f"`{name}`")
        return found

    @property
    def own_notes(self) -> list[str]:
        """Those that the student may see."""
        late = ["Handed in late."] if self.submission.late else []
        return late + self.submission.notes + self.notes

    @property
    def all_notes(self) -> list[str]:
        doubts = []
        for why, names in self.open_doubts.items():
            which = "every answer" if len(names) == len(self.answers) > 1 else listed(names)
            doubts.append(f"Look at {which}. {why}")
        return doubts + self.submission.private + self.own_notes


def points(exercise: Exercise) -> Decimal:
    return Decimal(str(exercise.points))


def possible(sheet: Worksheet) -> Decimal:
    return sum(map(points, sheet.exercises.values()), Decimal(0))


def usual_jobs(limits: Limits) -> int:
    """One for each core, as far as the memory goes."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, min(cores or 1, psutil.virtual_memory().total // (limits.megabytes * 2**20)))


def mark_all(
    submissions: Sequence[Submission],
    sheet: Worksheet,
    record: Assignment,
    provided: Mapping[str, bytes],
    limits: Limits,
    jobs: int,
    store: Path,
    rerun: bool,
) -> list[Paper]:
    """Run and mark the submissions, `jobs` at a time. Results are remembered in `store`."""
    papers = [Paper(one) for one in submissions]
    prepared = lru_cache(1)(partial(_version, sheet, record))
    tags = [notebooks.tags(cell) for cell in sheet.cells]
    setting = [installed("cardkit"), notebooks.digest(sheet.notebook), tags, asdict(limits)]
    cancelled = Event()
    busy: dict[Future[tuple[dict[str, Outcome], list[str]]], tuple[Paper, Comparison, Path]] = {}

    def start(paper: Paper) -> bool:
        """Set a notebook running, unless its results are known already."""
        one = paper.submission
        if not one.notebook:
            doubt = "There was no notebook that could be read."
            paper.answers = {name: Answer("stopped", doubt=doubt) for name in sheet.exercises}
            return False
        work, given = read_work(one.notebook), record.copy_for(one.version)
        beside = attached(one.notebook, work, one.parcel.files, one.notes) | dict(provided)
        digests = {name: sha256(data).hexdigest() for name, data in beside.items()}
        paper.files = str(sorted(set(digests.values())))
        key = json.dumps([setting, one.version, one.unsure, str(given), vars(work), digests])
        path = store / f"{sha256(key.encode()).hexdigest()[:24]}.json"
        if not rerun and _recall(paper, path):
            return False
        version, copy = prepared(one.version)
        paper.notes = _changes(work, copy, list(version.exercises))
        loader = next(cell["source"] for cell in copy if cell["id"] == build.LOADER_ID)
        checks = {name: exercise.checks for name, exercise in version.exercises.items()}
        job = Job(work.code, checks, build.SEAL.findall(loader)[0], beside)
        comparison = Comparison(work, version, copy, given if work.stamp == one.version else None)
        busy[pool.submit(watchdog.run, job, limits, cancelled)] = paper, comparison, path
        return True

    def finish_some() -> None:
        advance(0)  # the bar should show even while the first notebooks are running
        for future in wait(busy, 1, FIRST_COMPLETED).done:  # Ctrl-C needs the timeout on Windows
            paper, comparison, path = busy.pop(future)
            outcomes, notes = future.result()
            paper.notes += notes
            for name, exercise in comparison.version.exercises.items():
                paper.answers[name] = _answer(exercise, outcomes[name], comparison, notes)
                if paper.doubt(name) and not exercise.by_hand:
                    with suppress(Exception):  # `cardkit check` explains a faulty solution
                        paper.answers[name].key = worked_answer(exercise)
            answers = {name: asdict(answer) for name, answer in paper.answers.items()}
            files.write(path, json.dumps([answers, paper.notes]))
            advance(1)

    with ThreadPoolExecutor(jobs) as pool, progress_bar(len(papers), "notebook") as advance:
        try:
            for paper in papers:
                if not start(paper):
                    advance(1)
                while len(busy) > jobs:  # only the notebooks in hand are held in memory
                    finish_some()
            while busy:
                finish_some()
        finally:
            cancelled.set()
    return papers


def _version(
    sheet: Worksheet, record: Assignment, student: str | None
) -> tuple[Worksheet, list[notebooks.Cell]]:
    given = record.copy_for(student)
    version = sheet.version(student, given.values if given else {})
    return version, build.students_copy(version, feedback=False)["cells"]


def _answer(
    exercise: Exercise, outcome: Outcome, comparison: Comparison, notes: list[str]
) -> Answer:
    doubt = comparison.doubt(exercise, outcome, notes)
    own = comparison.work.code.get(outcome.cell, "")
    answer = Answer(**vars(outcome), prompt=exercise.prompt, checks=exercise.digest, doubt=doubt)
    cells = comparison.near(exercise, after=exercise.by_hand or outcome.status == "blank")
    if exercise.by_hand and outcome.status == "handed in":
        words = as_typed(own, exercise.name) if exercise.kind == "written" else None
        answer.typed = words if words and "\\" in words else outcome.answer
        answer.beside = "\n\n".join(cell for cell in cells if cell != own)[:MAX_SHOWN]
    else:
        answer.typed = "\n\n".join(cells if own in cells else [own, *cells]).strip()[:MAX_SHOWN]
    return answer


def _recall(paper: Paper, path: Path) -> bool:
    with suppress(OSError, ValueError, TypeError, AttributeError):
        answers, notes = json.loads(path.read_bytes())
        if all(answer["status"] != "unchecked" for answer in answers.values()):
            paper.answers = {name: Answer(**answer) for name, answer in answers.items()}
            paper.notes = notes
            return True
    return False


def _changes(work: Work, copy: list[notebooks.Cell], questions: list[str]) -> list[str]:
    """What was done to the cells that were handed out. None of it costs marks by itself."""
    ours = [cell["id"] for cell in copy]
    theirs = list(dict.fromkeys(id for id, _, _ in work.cells if id in ours))
    code = "\n".join(work.code.values())
    notes = []
    if damaged := sum(kind == "damaged" for _, kind, _ in work.cells):
        notes.append(f"Could not read {counted(damaged, 'cell')}.")
    if 0 < len(theirs) < len(ours):  # with none, an editor has dropped the ids
        notes.append(f"Deleted or renamed: {counted(len(ours) - len(theirs), 'cell')}.")
    if theirs != sorted(theirs, key=ours.index):
        notes.append("Cells were reordered.")
    if gone := [f"`{n}`" for n in questions if not re.search(rf"check\(\s*['\"]{n}['\"]", code)]:
        notes.append(f"Check deleted or changed, and marked all the same: {listed(gone)}.")
    return notes
