"""The whole of `cardkit grade`, in order."""

from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from hashlib import sha256
from pathlib import Path

from cardkit import files
from cardkit.errors import CardkitError, counted, listed
from cardkit.inputs import one_line
from cardkit.teaching.authoring.worksheet import Worksheet
from cardkit.teaching.manifest import Manifest
from cardkit.teaching.marking import by_hand, inbox, reports
from cardkit.teaching.marking.gradebook import Gradebook
from cardkit.teaching.marking.papers import MAX_ATTACHED, Paper, mark_all, possible, usual_jobs
from cardkit.teaching.marking.roster import read_roster
from cardkit.teaching.marking.submissions import choose_versions, sort_out
from cardkit.teaching.marking.watchdog import Limits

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
    students = read_roster(roster) if roster else book.students if book else []
    typed = folder.path / "by-hand.csv"
    by_hand.read(typed, sheet)  # a slip in it should show before the wait, not after
    limits, provided = Limits(timeout, memory), _provided(provide)

    with inbox.opened(submissions, title, folder.path) as (parcels, passed_over):
        handed_in, strays = sort_out(parcels, sheet, students)
        own = None if versions is None else versions == "own"
        notes = choose_versions(handed_in, students, own)
        jobs = jobs or usual_jobs(limits)
        papers = mark_all(handed_in, sheet, provided, limits, jobs, folder.store, rerun)
    notes += passed_over + strays + by_hand.join(typed, sheet, papers)
    if roster:
        seen = {one.who.row for one in handed_in if one.enrolled}
        notes += [f"Student without a submission: {s}." for s in students if s.row not in seen]

    folder.write("marks.csv", reports.marks_table(sheet, papers))
    folder.write("by-hand.html", reports.by_hand(sheet, papers, title))
    for paper in papers:
        folder.write(reports.feedback_name(paper), reports.feedback(sheet, paper, title))
    ending = [f"Marked {counted(len(papers), 'submission')}. Open {folder.path / 'summary.html'}."]
    if book:
        # One section's gradebook may hold just one of two namesakes, and perhaps the wrong one.
        sure = [paper for paper in papers if not (roster and paper.submission.ambiguous)]
        filled, said = _filled(book, sheet, sure, out_of)
        name = f"{book.sheet.path.stem}-marked{book.sheet.path.suffix}"
        folder.write(name, filled)
        notes = list(dict.fromkeys(notes + said))
        ending.append(f"The gradebook to import is {folder.path / name}.")
    folder.write("summary.html", reports.summary(sheet, papers, title, notes))
    folder.close()
    if waiting := sum(paper.waiting(sheet) for paper in papers):
        ending.append(
            f"The totals leave out {counted(waiting, 'answer')} for you to mark. Read "
            f"by-hand.html, type the marks into {typed}, and run this command again."
        )
    troubles = [
        f"{paper.submission.who}: {' '.join(reports.some(paper.all_notes, NOTES_PRINTED))}"
        for paper in papers
        if paper.all_notes
    ]
    return [one_line(line) for line in troubles + notes + folder.notes + ending]


def _filled(
    book: Gradebook, sheet: Worksheet, papers: Sequence[Paper], out_of: float | None
) -> tuple[bytes, list[str]]:
    whole = possible(sheet)
    most = Decimal(str(out_of)) if out_of else whole
    marks = [(p.submission.who, p.total(sheet) * most / (whole or 1)) for p in papers]
    filled, notes = book.filled(marks)
    if book.possible and book.possible != most:
        notes.append(
            f"The column {book.heading} is out of {reports.figure(book.possible)}, but these marks "
            f"are out of {reports.figure(most)}. To scale them, give --out-of "
            f"{reports.figure(book.possible)}."
        )
    return filled, notes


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
