"""Running one notebook under limits, so that a failure costs only the questions that it touches.

A statement that hangs, crashes or fills the memory takes its process with it. The notebook is then
run again from the top in a new process, with the rest of that one cell left out.
"""

import json
import os
import re
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from time import monotonic
from typing import Any

import psutil

from cardkit.errors import CardkitError
from cardkit.teaching.checks.feedback import LOOKS

POLL = 0.02  # seconds between looks at what a kernel has said
LOOK = 0.1  # seconds between looks at its time and memory
ALLOWANCE = 30  # a whole notebook, with all its attempts, gets this many times a cell's limit
MAX_STOPS = 30
START_SECONDS = 300
START = "import sys; from cardkit.teaching.marking.kernel import main; main(*sys.argv[1:])"
NOT_REACHED = "The notebook did not get this far."
STATUSES = (*LOOKS, "stopped", "unchecked")


@dataclass(frozen=True)
class Limits:
    seconds: float = 30  # for each cell and each check
    megabytes: int = 2048


@dataclass
class Job:
    cells: dict[int, str]  # the student's code, by cell number
    checks: dict[str, str]  # the instructor's, by question
    sealed: str | None = None  # the instructor's sealed cells
    files: dict[str, bytes] = field(default_factory=dict)  # by their paths from the notebook


@dataclass
class Outcome:
    status: str  # one of STATUSES; "unchecked" means that the instructor's check itself failed
    message: str = ""
    mistake: str = ""
    answer: str = ""
    rubric: list[str] = field(default_factory=list)
    earned: float = 0
    unreadable: bool = False
    cell: int = 0  # the one that set the answer, or that failed to
    overwritten: bool = False  # this is the answer at its check; a worse one took its name later


def run(job: Job, limits: Limits, cancelled: Event) -> tuple[dict[str, Outcome], list[str]]:
    """The outcome of each question, and a sentence for each thing that went wrong."""
    watch = _Watch(job, limits, cancelled)
    while (cause := watch.attempt()) is not None:
        step, part = watch.at
        stuck = step in watch.stops and watch.stops[step] <= part
        watch.stops[step], watch.causes[step] = part, cause
        if stuck or len(watch.stops) >= MAX_STOPS or watch.spent > ALLOWANCE * limits.seconds:
            watch.notes["gave up"] = "It had to be stopped too often, so the rest was not run."
            break
    failures = {n: f"stopped with `{error}`" for n, error in watch.errors.items() if error}
    failures |= {n: watch.causes[f"cell {n}"] for n in job.cells if f"cell {n}" in watch.causes}
    notes = [f"Cell {number} {words}." for number, words in sorted(failures.items())]
    outcomes = {}
    for name in job.checks:
        outcome = watch.outcomes.get(name, Outcome("stopped", NOT_REACHED))
        if cause := watch.causes.get(f"check {name}"):
            outcome = Outcome("stopped", f"Trying this answer {cause}.", cell=outcome.cell)
            notes.append(f"Trying `{name}` {cause}.")
        elif outcome.status == "unchecked":
            notes.append(f"The check for `{name}` itself failed with `{outcome.message}`.")
        elif outcome.status == "blank":
            sets = re.compile(rf"(?m)^[ \t]*((def|class) +{name}\b|(\w+, *)*{name}\b[\w, ]*[=:])")
            cells = [number for number, source in job.cells.items() if sets.search(source)]
            if failed := [number for number in cells if number in failures]:
                last = failed[-1]
                outcome = Outcome("stopped", f"Cell {last} {failures[last]}.", cell=last)
            elif not cells:
                outcome.message = f"No cell sets `{name}`. Was it renamed or deleted?"
                notes.append(f"No cell sets `{name}`.")
        if (seen := watch.seen.get(name)) and seen.earned > outcome.earned:
            outcome = replace(seen, overwritten=True)
            notes.append(f"The name `{name}` was used again after its check, for another value.")
        outcomes[name] = outcome
    return outcomes, notes + list(watch.notes.values())


class _Watch:
    """What is known of one notebook, over all the attempts to run it."""

    def __init__(self, job: Job, limits: Limits, cancelled: Event) -> None:
        self.job, self.limits, self.cancelled = job, limits, cancelled
        self.stops: dict[str, int] = {}
        self.causes: dict[str, str] = {}
        self.errors: dict[int, str] = {}
        self.outcomes: dict[str, Outcome] = {}
        self.seen: dict[str, Outcome] = {}  # at the student's last `check` of each
        self.notes: dict[str, str] = {}
        self.at, self.used, self.spent, self.last = ("", 0), 0.0, 0.0, ""

    def attempt(self) -> str | None:
        """Run the notebook once. Gives what stopped it, or None if it reached the end."""
        self.at, self.used, self.last = ("", 0), 0.0, ""
        memory = self.limits.megabytes * 2**20
        too_big = f"needed over {self.limits.megabytes:,} MB of memory"
        orders = vars(self.job) | {"files": None, "stops": self.stops, "memory": memory}
        with _kernel(orders, self.job.files) as (process, folder):
            meter, started, cause = _Meter(process.pid), monotonic(), None
            with (folder / "events").open("rb") as events:
                unread = b""
                while cause is None:
                    if self.cancelled.wait(POLL):
                        raise KeyboardInterrupt
                    ended = process.poll() is not None
                    seconds, size = meter.read()
                    if self.at[0]:
                        self.used, self.spent = self.used + seconds, self.spent + seconds
                    *lines, unread = (unread + events.read()).split(b"\n")
                    for line in lines:
                        with suppress(ValueError, TypeError, RecursionError):
                            self.hear(json.loads(line))
                    if self.last == "done":
                        return None
                    if self.last == "memory" or (size > memory and not lines):
                        cause = too_big
                    elif ended or (not self.at[0] and monotonic() - started > START_SECONDS):
                        cause = "crashed Python"
                    elif self.used > self.limits.seconds:
                        cause = f"ran for over {self.limits.seconds:g} s"
                    elif self.spent > ALLOWANCE * self.limits.seconds:
                        cause = "used the last of the notebook's time"
            if not self.at[0]:
                said = (folder / "log").read_text(encoding="utf-8", errors="replace")[-1000:]
                way = "Raise --memory." if cause == too_big else said
                raise CardkitError(f"A kernel {cause} before it ran any student's code. {way}")
            return cause

    def hear(self, event: object) -> None:
        match event:
            case ["at", str(step), int(part)]:
                self.at, self.used = (step, part), self.used if part else 0
            case ["ran", int(number), str(error), bool(flood)]:
                self.errors[number] = error.rstrip(".")
                if flood:
                    self.notes[f"flood {number}"] = f"Cell {number} printed a flood of output."
            case ["result", str(name), dict(found)] if found.get("status") in STATUSES:
                self.outcomes[name] = Outcome(**found)
            case ["seen", str(name)] if name in self.outcomes:
                self.seen[name] = self.outcomes[name]
            case ["reordered"]:
                self.notes["order"] = "Some cells ran only after cells further down had run."
            case ["done" | "memory" as last]:
                self.last = last


class _Meter:
    """The time and memory that a process and its children use."""

    def __init__(self, pid: int) -> None:
        self.process = psutil.Process(pid)
        self.clock, self.cpu, self.looks = monotonic(), 0.0, 0
        self.children: list[psutil.Process] = []

    def read(self) -> tuple[float, int]:
        """Seconds since the last reading, and bytes. Waiting for a busy processor is free."""
        if (passed := monotonic() - self.clock) < LOOK:
            return 0, 0
        self.clock, self.looks, size = self.clock + passed, self.looks + 1, 0
        with suppress(psutil.Error):
            if self.looks % 5 == 0:  # this reads the whole table of processes
                self.children = self.process.children(recursive=True)
            cpu, before = sum(self.process.cpu_times()[:2]), self.cpu
            self.cpu = cpu
            # Windows calls every process running, even one that sleeps.
            busy = self.process.status() in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
            # A long gap means that the computer itself was asleep.
            passed = cpu - before if busy and sys.platform != "win32" else min(passed, 1)
        for process in self.process, *self.children:
            with suppress(psutil.Error):
                size += process.memory_info().rss
        return passed, size


@contextmanager
def _kernel(
    orders: dict[str, Any], files: dict[str, bytes]
) -> Iterator[tuple[subprocess.Popen[bytes], Path]]:
    with TemporaryDirectory(prefix="cardkit-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        above = max((file.count("../") for file in files), default=0)
        work = folder.joinpath(*["work"] * (above + 1))
        work.mkdir(parents=True)
        for file, data in files.items():
            with suppress(OSError, ValueError):  # a name that this system does not allow
                (work / file).parent.mkdir(parents=True, exist_ok=True)
                (work / file).write_bytes(data)
        (folder / "events").touch()
        (folder / "orders").write_text(json.dumps(orders), encoding="ascii")
        settings = {k: v for k, v in os.environ.items() if k != "NBGRADER_EXECUTION"}
        settings |= dict.fromkeys(("TMPDIR", "TEMP", "TMP", "IPYTHONDIR"), name)
        settings |= dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "PYTHONUTF8"), "1")
        settings |= {"MPLBACKEND": "agg", "PYTHONHASHSEED": "0"}
        with (folder / "orders").open("rb") as given, (folder / "log").open("wb") as log:
            process = subprocess.Popen(
                [sys.executable, "-P", "-c", START, folder / "events", str(os.getpid())],
                stdin=given,
                stdout=log,
                stderr=log,
                cwd=work,
                env=settings,
                start_new_session=True,
            )
        try:
            yield process, folder
        finally:
            _end(process)


def _end(process: subprocess.Popen[bytes]) -> None:
    children = []
    with suppress(psutil.Error):
        children = psutil.Process(process.pid).children(True) if process.poll() is None else []
    if sys.platform != "win32":
        with suppress(OSError):  # the group also holds those that a crash has orphaned
            os.killpg(process.pid, signal.SIGKILL)
    for child in children:
        with suppress(psutil.Error):
            child.kill()
    process.kill()
    process.wait()
