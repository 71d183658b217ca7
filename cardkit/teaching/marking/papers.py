"""Marking many submissions at once, and remembering the results so that marking again is quick."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from decimal import Decimal
from functools import lru_cache
from hashlib import sha256
from importlib.metadata import version as installed
from pathlib import Path
from threading import Event

import psutil

from cardkit import files
from cardkit.errors import CardkitError, counted, listed
from cardkit.probability.progress import progress_bar
from cardkit.teaching import notebooks
from cardkit.teaching.authoring import build
from cardkit.teaching.authoring.worksheet import Exercise, Worksheet
from cardkit.teaching.marking import watchdog
from cardkit.teaching.marking.submissions import Submission, Work, read_work
from cardkit.teaching.marking.watchdog import Job, Limits, Outcome

MAX_ATTACHED = 50_000_000  # bytes of one student's other files


@dataclass
class Paper:
    """One submission, marked."""

    submission: Submission
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    prompts: dict[str, str] = field(default_factory=dict)  # as this student's version words them
    given: dict[str, Decimal] = field(default_factory=dict)  # marks typed by the instructor
    comments: dict[str, str] = field(default_factory=dict)

    def needs_a_person(self, exercise: Exercise) -> bool:
        # A written answer is worth reading even if a stray quote in it has stopped its cell.
        outcome = self.outcomes[exercise.name]
        return outcome.status == "unchecked" or (exercise.by_hand and bool(outcome.answer))

    def mark(self, exercise: Exercise) -> Decimal | None:
        """The points for one question, or None while it waits for the instructor."""
        if exercise.name in self.given:
            return self.given[exercise.name]
        if self.needs_a_person(exercise):
            return None
        return points(exercise) if self.outcomes[exercise.name].status == "right" else Decimal(0)

    def total(self, sheet: Worksheet) -> Decimal:
        return sum(filter(None, map(self.mark, sheet.exercises.values())), Decimal(0))

    def waiting(self, sheet: Worksheet) -> int:
        return sum(self.mark(exercise) is None for exercise in sheet.exercises.values())

    @property
    def own_notes(self) -> list[str]:
        """Those that the student may see."""
        late = ["Handed in late."] if self.submission.late else []
        return late + self.submission.notes + self.notes

    @property
    def all_notes(self) -> list[str]:
        return self.submission.doubts + self.own_notes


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
    provided: Mapping[str, bytes],
    limits: Limits,
    jobs: int,
    store: Path,
    rerun: bool,
) -> list[Paper]:
    """Run and mark the submissions, `jobs` at a time. Results are remembered in `store`."""
    papers = [Paper(one) for one in submissions]
    prepared = lru_cache(1)(lambda student: _version(sheet, student))
    tags = [notebooks.tags(cell) for cell in sheet.cells]
    setting = [installed("cardkit"), notebooks.digest(sheet.notebook), tags, asdict(limits)]
    cancelled = Event()
    busy: dict[Future[tuple[dict[str, Outcome], list[str]]], tuple[Paper, Path]] = {}

    def start(paper: Paper) -> bool:
        """Set a notebook running, unless its results are known already."""
        one = paper.submission
        if not one.notebook:
            missing = Outcome("stopped", "There was no notebook that could be read.")
            paper.outcomes = dict.fromkeys(sheet.exercises, missing)
            return False
        work, beside = read_work(one.notebook), _attached(paper) | dict(provided)
        digests = {name: sha256(data).hexdigest() for name, data in beside.items()}
        key = json.dumps([setting, one.version, work.cells, digests])
        path = store / f"{sha256(key.encode()).hexdigest()[:24]}.json"
        if not rerun and _recall(paper, path):
            return False
        exercises, copy = prepared(one.version)
        paper.prompts = {name: exercise.prompt for name, exercise in exercises.items()}
        paper.notes = _changes(work, copy, list(exercises))
        loader = next(cell["source"] for cell in copy if cell["id"] == build.LOADER_ID)
        checks = {name: exercise.checks for name, exercise in exercises.items()}
        job = Job(work.code, checks, build.SEAL.findall(loader)[0], beside)
        busy[pool.submit(watchdog.run, job, limits, cancelled)] = paper, path
        return True

    def finish_some() -> None:
        advance(0)  # the bar should show even while the first notebooks are running
        for future in wait(busy, 1, FIRST_COMPLETED).done:  # Ctrl-C needs the timeout on Windows
            paper, path = busy.pop(future)
            paper.outcomes, notes = future.result()
            paper.notes += notes
            outcomes = {name: asdict(outcome) for name, outcome in paper.outcomes.items()}
            files.write(path, json.dumps([outcomes, paper.notes, paper.prompts]))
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
    sheet: Worksheet, student: str | None
) -> tuple[dict[str, Exercise], list[notebooks.Cell]]:
    version = sheet.version(student)
    return version.exercises, build.students_copy(version, feedback=False)["cells"]


def _recall(paper: Paper, path: Path) -> bool:
    with suppress(OSError, ValueError, TypeError, AttributeError):
        outcomes, notes, prompts = json.loads(path.read_bytes())
        paper.outcomes = {name: Outcome(**outcome) for name, outcome in outcomes.items()}
        paper.notes, paper.prompts = notes, prompts
        return all(outcome.status != "unchecked" for outcome in paper.outcomes.values())
    return False


def _attached(paper: Paper) -> dict[str, bytes]:
    """The student's other files, such as a log that the notebook opens."""
    found, room = {}, MAX_ATTACHED
    for file in sorted(paper.submission.files, key=lambda file: file.upload):
        if not file.is_notebook:
            try:
                if file.size > room:
                    raise CardkitError(f"A student's files may take {MAX_ATTACHED:,} bytes.")
                room -= file.size
                found[re.sub(r"[\\/:]", "_", file.name)] = file.read()
            except CardkitError as error:
                paper.submission.notes.append(f"Could not use {file.name}. {error}")
    return found


def _changes(work: Work, copy: list[notebooks.Cell], questions: list[str]) -> list[str]:
    """What was done to the cells that were handed out. None of it costs marks by itself."""
    ours = [cell["id"] for cell in copy]
    theirs = list(dict.fromkeys(id for id, _, _ in work.cells if id in ours))
    code = "\n".join(work.code.values())
    notes = []
    if damaged := sum(kind == "damaged" for _, kind, _ in work.cells):
        notes.append(f"Could not read {counted(damaged, 'cell')}.")
    if len(theirs) < len(ours):
        notes.append(f"Deleted or renamed: {counted(len(ours) - len(theirs), 'cell')}.")
    if theirs != sorted(theirs, key=ours.index):
        notes.append("Cells were reordered.")
    if gone := [f"`{n}`" for n in questions if not re.search(rf"check\(\s*['\"]{n}['\"]", code)]:
        notes.append(f"Check deleted or changed, and marked all the same: {listed(gone)}.")
    return notes
