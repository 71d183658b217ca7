"""The table in which the instructor types marks. cardkit only ever adds rows to it.

A mark belongs to the answer that it was given for, and serves for every answer like that one.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from hashlib import sha256
from pathlib import Path

from cardkit import files
from cardkit.errors import CardkitError, quoted, unknown
from cardkit.teaching.authoring.worksheet import Exercise, Worksheet
from cardkit.teaching.marking import sheets
from cardkit.teaching.marking.papers import Paper, points
from cardkit.teaching.marking.roster import student_key
from cardkit.teaching.marking.sheets import Sheet, heading_key

HEADINGS = ("question", "student", "name", "mark", "out of", "comment", "answer id")
KEYS = tuple(map(heading_key, HEADINGS))
NAMES = ("by-hand.csv", "by-hand.xlsx")
HISTORY = ".results/answers.json"


@dataclass(frozen=True)
class Entry:
    table: Sheet
    row: int
    student: str
    question: str
    mark: Decimal | None
    comment: str
    answer_id: str  # shows whether the answer is still the one that was marked


def read(folder: Path, sheet: Worksheet) -> tuple[list[Sheet], list[Entry]]:
    paths = [folder / name for name in NAMES if (folder / name).exists()]
    tables = [sheets.read(path, KEYS.__contains__, "question, student and mark") for path in paths]
    return tables, [entry for table in tables for entry in _entries(table, sheet)]


def _entries(table: Sheet, sheet: Worksheet) -> list[Entry]:
    columns = {key: table.column(key) for key in KEYS}
    for key in "question", "student", "mark":
        if columns[key] is None:
            raise CardkitError(f"{table.path} has lost its column {key!r}. Put the heading back.")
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
        student, comment = cells["student"], cells["comment"]
        entries.append(Entry(table, row, student, question, mark, comment, cells["answerid"]))
    return entries


def join(folder: Path, sheet: Worksheet, papers: Sequence[Paper]) -> list[str]:
    """Give the papers the marks typed so far, and add a row for each answer that has none."""
    tables, entries = read(folder, sheet)
    owners, history = _owners(papers), _History(folder / HISTORY)
    notes = [
        f"{path.name} was not read. Save your marks as {' or '.join(NAMES)}."
        for path in sorted(folder.glob("*by-hand*"))
        if path.name not in (*NAMES, "by-hand.html") and path.name[0] not in ".~"
    ]
    own: dict[tuple[int, str], list[Entry]] = defaultdict(list)
    shared: dict[str, list[Entry]] = defaultdict(list)  # by likeness
    outdated = []
    for entry in entries:
        if (paper := owners.get(student_key(entry.student))) is None:
            if entry.mark is not None:
                place, who = entry.table.place(entry.row), quoted(entry.student)
                notes.append(f"{place}: no submission is from {who}, so that mark was not used.")
            continue
        exercise = sheet.exercises[entry.question]
        given_for = history.answer_for(entry, paper, exercise)
        if given_for == answer_id(paper, exercise):
            own[id(paper), entry.question].append(entry)
        elif entry.mark is not None:
            outdated.append((paper, exercise, entry))
        if entry.answer_id and (like := history.likeness(given_for, paper, exercise)):
            shared[like].append(entry)
    for paper in papers:
        for name, exercise in sheet.exercises.items():
            _give(paper, name, own[id(paper), name], shared[likeness(paper, exercise)])
    for paper, exercise, entry in outdated:
        if exercise.name not in paper.given:
            paper.submission.private.append(
                f"`{exercise.name}` has changed since you gave it {entry.mark}, so that mark and "
                "its comment are not used."
            )
            if paper.mark(exercise) not in (None, points(exercise)):
                paper.answers[exercise.name].doubt = "It has changed since it was marked by hand."
    if not tables:
        files.write(folder / NAMES[0], sheets.new_csv([HEADINGS]))
    for table in tables or read(folder, sheet)[0]:
        listed = {key for key, found in own.items() for entry in found if entry.table is table}
        rows = []
        for name, exercise in sheet.exercises.items():
            for group in to_mark(papers, exercise):
                waiting = [paper for paper in group if name not in paper.given]
                if waiting and not any((id(paper), name) in listed for paper in waiting):
                    rows.append(_row(waiting, exercise))
        _add_rows(table, rows)
    history.save(papers, sheet)
    return notes


def _give(paper: Paper, name: str, own: list[Entry], alike: list[Entry]) -> None:
    marked = [entry for entry in own if entry.mark is not None]
    if clash := [entry for entry in marked if entry.mark != marked[0].mark]:
        first, second = (entry.table.place(entry.row) for entry in (marked[0], clash[0]))
        raise CardkitError(
            f"{first}, and {second}, give {clash[0].student} two marks for {name}. Clear one."
        )
    # If like answers were given different marks, none of them serves for the others.
    others = [entry for entry in alike if entry.mark is not None]
    if not marked and len({entry.mark for entry in others}) == 1:
        marked, own = others, others + own
    if marked and marked[0].mark is not None:
        paper.given[name] = marked[0].mark
    if comments := [entry.comment for entry in own if entry.comment]:
        paper.comments[name] = comments[-1]


def to_mark(papers: Sequence[Paper], exercise: Exercise) -> list[list[Paper]]:
    """The papers whose answers to a question need a person, with like answers together."""
    groups = defaultdict(list)
    for paper in papers:
        if paper.needs_a_person(exercise):
            groups[likeness(paper, exercise)].append(paper)
    return list(groups.values())


def _row(group: list[Paper], exercise: Exercise) -> list[sheets.Value]:
    who, more = group[0].submission.who, len(group) - 1
    name = f"{who.name} (and {more} more)".strip() if more else who.name
    return [exercise.name, who.id, name, "", points(exercise), "", answer_id(group[0], exercise)]


def _add_rows(table: Sheet, rows: list[list[sheets.Value]]) -> None:
    if rows:
        columns = [table.column(key) for key in KEYS]
        cells = {
            (row, column): value
            for row, values in enumerate(rows, len(table.rows))
            for column, value in zip(columns, values, strict=True)
            if column is not None
        }
        files.write(table.path, table.changed(cells))


def answer_id(paper: Paper, exercise: Exercise) -> str:
    answer = paper.answers[exercise.name]
    written = exercise.by_hand and answer.status == "handed in"
    # The letter keeps a spreadsheet from reading it as a number.
    return "v" + _digest(answer.answer if written else f"{answer.typed} {answer.answer}")[:6]


def likeness(paper: Paper, exercise: Exercise) -> str:
    """The same for answers to one version of a question that differ only in case or spacing."""
    answer, one = paper.answers[exercise.name], paper.submission
    words = (
        answer.typed.casefold().rstrip(".") if exercise.by_hand else answer.typed + answer.answer
    )
    # A doubt about a whole notebook is about that student, and not about an answer.
    whose = str(one.parcel.account or one.who.id) if one.unsure or not answer.typed else ""
    return _digest(f"{exercise.name} {answer.checks} {answer.prompt} {whose} {words}")[:24]


def _digest(text: str) -> str:
    return sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()


class _History:
    """The answers of earlier runs, which say what a row with no answer id was typed for."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.known: dict[str, str] = {}
        with suppress(OSError, ValueError, LookupError, TypeError):
            self.known = dict(json.loads(path.read_bytes())["known"])

    def answer_for(self, entry: Entry, paper: Paper, exercise: Exercise) -> str:
        if entry.answer_id:
            return entry.answer_id
        student = student_key(entry.student)
        last = self.known.get(f"last {exercise.name} {student}", answer_id(paper, exercise))
        if entry.mark is None and not entry.comment:
            return answer_id(paper, exercise)
        mark = "" if entry.mark is None else entry.mark.normalize()
        return self.known.setdefault(f"row {exercise.name} {student} {mark}", last)

    def likeness(self, id: str, paper: Paper, exercise: Exercise) -> str | None:
        if id == answer_id(paper, exercise):
            return likeness(paper, exercise)
        return self.known.get(f"like {exercise.name} {student_key(paper.submission.who.id)} {id}")

    def save(self, papers: Sequence[Paper], sheet: Worksheet) -> None:
        for student, paper in _owners(papers).items():
            for name, exercise in sheet.exercises.items():
                self.known[f"last {name} {student}"] = id = answer_id(paper, exercise)
                if paper.needs_a_person(exercise):
                    self.known[f"like {name} {student} {id}"] = likeness(paper, exercise)
        files.write(self.path, json.dumps({"format": 1, "known": self.known}))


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
