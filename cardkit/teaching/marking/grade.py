"""The whole of `cardkit grade`, in order."""

from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from functools import reduce
from hashlib import sha256
from pathlib import Path

from cardkit import files
from cardkit.errors import CardkitError, counted, listed
from cardkit.inputs import one_line
from cardkit.teaching.authoring import nbgrader_labels
from cardkit.teaching.authoring.worksheet import Worksheet
from cardkit.teaching.manifest import Manifest
from cardkit.teaching.marking import by_hand, downloads, inbox, reports
from cardkit.teaching.marking.assignment import Assignment
from cardkit.teaching.marking.gradebook import Gradebook
from cardkit.teaching.marking.papers import Paper, mark_all, possible, usual_jobs
from cardkit.teaching.marking.roster import Directory, joined, read_roster
from cardkit.teaching.marking.submissions import sort_out
from cardkit.teaching.marking.versions import choose_versions
from cardkit.teaching.marking.watchdog import Limits
from cardkit.teaching.marking.work import MAX_ATTACHED

NOTES_PRINTED = 3  # for one student; the summary has more


def grade(
    notebook: Path,
    submissions: Path,
    *,
    to: Path | None = None,
    roster: Path | None = None,
    gradebook: Path | None = None,
    column: str | None = None,
    out_of: float | None = None,
    versions: str | None = None,
    provide: Sequence[Path] = (),
    timeout: float = Limits.seconds,
    memory: int = Limits.megabytes,
    jobs: int | None = None,
    rerun: bool = False,
) -> list[str]:
    """Mark a class, as docs/marking.md describes. Gives the lines of a report."""
    numbers = {"timeout": timeout, "memory": memory, "jobs": jobs, "out-of": out_of}
    for name, value in numbers.items():
        if value is not None and not 0 < value < 10**9:
            raise CardkitError(f"Give --{name} a number above 0 and of a sensible size.")
    if (gradebook is None) != (column is None) or (out_of and not gradebook):
        raise CardkitError("To fill a gradebook, give both --gradebook FILE and --column NAME.")
    sheet, title = Worksheet.read(notebook), notebook.stem
    sheet.require_questions()
    folder = Folder(to or Path("marked", title))
    book = Gradebook(gradebook, column or "") if gradebook else None
    record = Assignment.of(notebook)
    # The first of these lists is the class, and the others tell more about its students.
    lists = [read_roster(roster) if roster else [], book.students if book else []]
    if any(lists) or all(copy.name for copy in record.copies.values()):
        lists.append([copy.student for copy in record.copies.values()])
    students = reduce(joined, filter(None, lists)) if any(lists) else []
    by_hand.read(folder.path, sheet)  # a slip in it should show before the wait, not after
    limits, provided, directory = Limits(timeout, memory), _provided(provide), Directory(students)

    with downloads.opened(submissions, folder.path) as (every, passed_over):
        handed_in, strays = sort_out(inbox.parcels(every, title, directory), sheet, directory)
        own = None if versions is None else versions == "own"
        notes = choose_versions(handed_in, students, own, record)
        jobs = jobs or usual_jobs(limits)
        papers = mark_all(handed_in, sheet, record, provided, limits, jobs, folder.store, rerun)
    notes += _about_the_questions(sheet, record, papers)
    notes += passed_over + strays + by_hand.join(folder.path, sheet, papers)
    if roster or not book:
        seen = {one.who.id for one in handed_in if one.enrolled}
        notes += [f"Student without a submission: {s}." for s in students if s.id not in seen]

    folder.write("marks.csv", reports.marks_table(sheet, papers))
    folder.write("by-hand.html", reports.by_hand(sheet, papers, title))
    for paper in papers:
        folder.write(reports.feedback_name(paper), reports.feedback(sheet, paper, title))
    folder.write("feedback.zip", reports.feedback_zip(sheet, papers, title))
    ending = [f"Marked {counted(len(papers), 'submission')}. Open {folder.path / 'summary.html'}."]
    if book:
        # One section's gradebook may hold just one of two namesakes, and perhaps the wrong one.
        sure = [paper for paper in papers if not (roster and paper.submission.ambiguous)]
        filled, said, scale = _filled(book, sheet, sure, out_of)
        name = f"{book.sheet.path.stem}-marked{book.sheet.path.suffix}"
        folder.write(name, filled)
        notes = list(dict.fromkeys(notes + said))
        ending += [*scale, f"The gradebook to import is {folder.path / name}."]
    folder.write("summary.html", reports.summary(sheet, papers, title, notes + ending[1:]))
    folder.close()
    if waiting := sum(paper.waiting(sheet) for paper in papers):
        ending.append(
            f"The totals leave out {counted(waiting, 'answer')} for you to mark. Read "
            f"by-hand.html, type the marks into {folder.path / by_hand.NAMES[0]}, and run this "
            "command again."
        )
    troubles = [
        f"{paper.submission.who}: {' '.join(reports.some(paper.all_notes, NOTES_PRINTED))}"
        for paper in papers
        if paper.all_notes
    ]
    return [one_line(line) for line in troubles + notes + folder.notes + ending]


def _about_the_questions(
    sheet: Worksheet, record: Assignment, papers: Sequence[Paper]
) -> list[str]:
    corrected = {
        f"`{name}`": None
        for paper in papers
        if (copy := record.copy_for(paper.submission.version))
        for name, answer in paper.answers.items()
        if answer.checks and copy.checks.get(name) != answer.checks
    }
    notes = []
    if corrected:
        notes.append(
            f"Changed since it was assigned, and marked as it is now: {listed(corrected)}."
        )
    ours = {n for e in sheet.exercises.values() for n in (e.answer_cell, e.check_cell)}
    labels = (nbgrader_labels.instructors(c) for n, c in enumerate(sheet.cells) if n not in ours)
    if others := [label.get("grade_id") for label in labels if label.get("points")]:
        notes.append(f"Not in these marks, since only nbgrader marks it: {listed(others)}.")
    return notes


def _filled(
    book: Gradebook, sheet: Worksheet, papers: Sequence[Paper], out_of: float | None
) -> tuple[bytes, list[str], list[str]]:
    """The new gradebook, notes on its students, and what was filled and on what scale."""
    whole, figure = possible(sheet), reports.figure
    most = Decimal(str(out_of)) if out_of else whole
    marks = [
        (p.submission.who, None if p.open_doubts else p.total(sheet) * most / (whole or 1))
        for p in papers
    ]
    filled, notes = book.filled(marks)
    scaled = f", scaled from {figure(whole)}" if most != whole else ""
    said = [
        f"Filled in {counted(book.count, 'mark')} under {book.heading!r}, out of "
        f"{figure(most)}{scaled}."
    ]
    if book.possible is None:
        said[0] += " The export does not say what that column is out of."
    elif book.possible != most:
        said.append(
            f"But that column is out of {figure(book.possible)}. To scale the marks, give --out-of "
            f"{figure(book.possible)}."
        )
    return filled, notes, said


def _provided(paths: Sequence[Path]) -> dict[str, bytes]:
    """The instructor's files and folders, by the names that they will have beside a notebook."""
    found, room = {}, MAX_ATTACHED
    for path in paths:
        for file in filter(Path.is_file, sorted(path.rglob("*"))) if path.is_dir() else [path]:
            data = files.read_bytes(file, MAX_ATTACHED)
            if (room := room - len(data)) < 0:
                raise CardkitError(f"The files to --provide are over {MAX_ATTACHED:,} bytes.")
            found[Path(path.resolve().name, file.relative_to(path)).as_posix()] = data
    return found


class Folder:
    """Where the results go. A file that someone has edited is copied aside, not overwritten."""

    def __init__(self, path: Path) -> None:
        self.path, self.store = path, path / ".results"
        self.notes: list[str] = []
        self.written = Manifest(path, ".results/written.json")  # from every run
        self.this_run: set[str] = set()
        with suppress(CardkitError):  # without a record, every file is copied aside
            self.written.load(may_be_flat=True)

    def write(self, name: str, data: bytes) -> None:
        path = self.path / name
        old = files.read_bytes(path, path.stat().st_size) if path.is_file() else None
        if old != data:
            if old is not None and not self.written.is_ours(name):
                self.notes.append(f"{name} had been edited. It is kept as {files.keep_old(path)}.")
            files.write(path, data)
        self.written.digests[name] = {sha256(data).hexdigest()}
        self.this_run.add(name)

    def close(self) -> None:
        self.written.save()
        earlier = [name for name in self.written.digests if name not in self.this_run]
        if old := [name for name in earlier if (self.path / name).exists()]:
            names = listed(old) if len(old) < 5 else f"{old[0]} and {len(old) - 1} more"
            self.notes.append(f"Left from an earlier run, and perhaps out of date: {names}.")
