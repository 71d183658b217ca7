"""The table in which the instructor types marks. cardkit only ever adds rows to it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from hashlib import sha256
from pathlib import Path

from cardkit import files
from cardkit.errors import CardkitError, quoted, unknown
from cardkit.teaching.authoring.worksheet import Worksheet
from cardkit.teaching.marking import sheets
from cardkit.teaching.marking.papers import Paper, points
from cardkit.teaching.marking.roster import student_key
from cardkit.teaching.marking.sheets import Sheet, heading_key

HEADINGS = ("question", "student", "name", "mark", "out of", "comment", "answer id")
KEYS = tuple(map(heading_key, HEADINGS))


@dataclass(frozen=True)
class Entry:
    row: int
    student: str
    question: str
    mark: Decimal | None
    comment: str
    answer_id: str  # shows whether the answer is still the one that was marked


def read(path: Path, sheet: Worksheet) -> tuple[Sheet | None, list[Entry]]:
    if not path.exists():
        return None, []
    table = sheets.read(path, KEYS.__contains__, "question, student and mark")
    columns = {key: table.column(key) for key in KEYS}
    for key in "question", "student", "mark":
        if columns[key] is None:
            raise CardkitError(f"{path} has lost its column {key!r}. Put the heading back.")
    entries = []
    any_case = {name.lower(): name for name in sheet.exercises}  # spreadsheets add capitals
    for row in table.body():
        cells = {key: table.cell(row, column) for key, column in columns.items()}
        question, mark = cells["question"], sheets.typed_mark(cells["mark"])
        if question not in sheet.exercises:
            question = any_case.get(question.lower(), question)
        if question not in sheet.exercises:
            if not cells["mark"]:
                continue
            error = unknown("question", question, sheet.exercises)
            raise CardkitError(f"{table.place(row)}: {error}")
        most = points(sheet.exercises[question])
        if cells["mark"] and (mark is None or not 0 <= mark <= most):
            raise CardkitError(
                f"{table.place(row)}: {quoted(cells['mark'])} is not a mark for {question}. "
                f"Type a number from 0 to {most}."
            )
        entries.append(
            Entry(row, cells["student"], question, mark, cells["comment"], cells["answerid"])
        )
    return table, entries


def join(path: Path, sheet: Worksheet, papers: Sequence[Paper]) -> list[str]:
    """Give the papers the marks typed so far, and add a row for each answer that has none."""
    table, entries = read(path, sheet)
    owners, notes = _owners(papers), []
    listed = set()
    marked: dict[tuple[int, str], tuple[Paper, Entry, bool]] = {}
    for entry in entries:
        if (paper := owners.get(student_key(entry.student))) is None:
            if entry.mark is not None:
                notes.append(
                    f"{path.name}, row {entry.row + 1}: no submission is from "
                    f"{quoted(entry.student)}, so that mark was not used."
                )
            continue
        current = entry.answer_id in ("", _answer_id(paper, entry.question))
        if current:
            listed.add((id(paper), entry.question))
        if entry.comment:
            paper.comments[entry.question] = entry.comment
        # A mark for the present answer beats one for an earlier answer, however rows are sorted.
        before = marked.get((id(paper), entry.question))
        if entry.mark is None or (before and before[2] > current):
            continue
        if before and before[2] and before[1].mark != entry.mark:
            raise CardkitError(
                f"{path}, rows {before[1].row + 1} and {entry.row + 1}, give {entry.student} two "
                f"marks for {entry.question}. Clear one."
            )
        marked[id(paper), entry.question] = paper, entry, current
        paper.given[entry.question] = entry.mark
    notes += [
        f"{paper.submission.who} has changed {entry.question} since you marked it. "
        f"Your {entry.mark} stands until you change it or fill in a new row of {path.name}."
        for paper, entry, current in marked.values()
        if not current
    ]
    new: list[list[sheets.Value]] = [
        [name, who.id, who.name, "", points(exercise), "", _answer_id(paper, name)]
        for name, exercise in sheet.exercises.items()
        for paper, who in ((paper, paper.submission.who) for paper in papers)
        if paper.needs_a_person(exercise) and (id(paper), name) not in listed
    ]
    if table is None:
        files.write(path, sheets.new_csv([HEADINGS, *new]))
    elif new:
        columns = [table.column(key) for key in KEYS]
        cells = {
            (row, column): value
            for row, values in enumerate(new, len(table.rows))
            for column, value in zip(columns, values, strict=True)
            if column is not None
        }
        files.write(path, table.changed(cells))
    return notes


def _answer_id(paper: Paper, question: str) -> str:
    words = " ".join(paper.outcomes[question].answer.split())
    # The letter keeps a spreadsheet from reading it as a number.
    return "v" + sha256(words.encode(errors="replace")).hexdigest()[:6]


def _owners(papers: Sequence[Paper]) -> dict[str, Paper]:
    """Each paper by its id, and by any other id that an earlier run may have known it by."""
    others = [
        (key, paper)
        for paper, one in ((paper, paper.submission) for paper in papers)
        for key in {*one.aliases, *map(student_key, [*one.who.ids.values(), one.version or ""])}
    ]
    uses = Counter(key for key, _ in others)
    owners = {key: paper for key, paper in others if key and uses[key] == 1}
    return owners | {student_key(paper.submission.who.id): paper for paper in papers}
