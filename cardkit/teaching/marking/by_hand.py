"""The table in which the instructor types marks. cardkit only ever adds rows to it.

A mark belongs to the answer that it was given for, and serves for every answer like that one.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from cardkit import files
from cardkit.errors import CardkitError, quoted, unknown
from cardkit.teaching.authoring.worksheet import Exercise, Worksheet
from cardkit.teaching.marking import sheets
from cardkit.teaching.marking.answer_ids import History, answer_id, likeness
from cardkit.teaching.marking.papers import Paper, points
from cardkit.teaching.marking.roster import student_key
from cardkit.teaching.marking.sheets import Sheet, heading_key

HEADINGS = ("question", "student", "name", "mark", "out of", "comment", "answer id")
KEYS = tuple(map(heading_key, HEADINGS))
NAMES = ("by-hand.csv", "by-hand.xlsx")


@dataclass(frozen=True)
class Entry:
    table: Sheet
    row: int
    student: str
    question: str
    mark: Decimal | None
    out_of: Decimal | None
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
        out_of, more = sheets.typed_mark(cells["outof"]), (cells["comment"], cells["answerid"])
        entries.append(Entry(table, row, cells["student"], question, mark, out_of, *more))
    return entries


def join(folder: Path, sheet: Worksheet, papers: Sequence[Paper]) -> list[str]:
    """Give the papers the marks typed so far, and add a row for each answer that has none."""
    tables, entries = read(folder, sheet)
    owners, history = _owners(papers), History(folder)
    notes = [
        f"{path.name} was not read. Save your marks as {' or '.join(NAMES)}."
        for path in sorted(folder.glob("*by-hand*"))
        if path.name not in (*NAMES, "by-hand.html") and path.name[0] not in ".~"
    ]
    own: dict[tuple[int, str], list[Entry]] = defaultdict(list)
    shared: dict[str, list[Entry]] = defaultdict(list)  # by likeness
    present = {likeness(paper, one) for paper in papers for one in sheet.exercises.values()}
    outdated = []
    for entry in entries:
        exercise = sheet.exercises[entry.question]
        theirs = owners.get(student_key(entry.student), [])
        like = history.likeness(entry.student, entry.question, entry.answer_id)
        for paper in theirs:
            is_empty = entry.mark is None and not entry.comment and not entry.answer_id
            if is_empty or history.is_for(
                entry.student, entry.answer_id, entry.mark, paper, exercise
            ):
                own[id(paper), entry.question].append(entry)
                like = likeness(paper, exercise)
            elif entry.mark is not None:
                outdated.append((paper, exercise, entry))
        if entry.answer_id:
            shared[like].append(entry)
        if entry.mark is None:
            continue
        place = entry.table.place(entry.row)
        if not theirs and like not in present:
            who = quoted(entry.student)
            notes.append(f"{place}: no submission is from {who}, so that mark was not used.")
        elif entry.out_of not in (None, points(exercise)):
            notes.append(
                f"{place}: you gave {entry.mark} out of {entry.out_of}, but `{exercise.name}` is "
                f"now out of {points(exercise)}. It counts as {entry.mark} until you change it."
            )
    for paper in papers:
        for name, exercise in sheet.exercises.items():
            checked = paper.mark(exercise)
            _give(paper, name, own[id(paper), name], shared[likeness(paper, exercise)])
            if checked and paper.given.get(name, checked) < checked:
                said = f"You gave `{name}` {paper.given[name]}, though its check gives {checked}."
                paper.submission.private.append(said)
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
    history.save(owners, sheet)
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


def _owners(papers: Sequence[Paper]) -> dict[str, list[Paper]]:
    """The papers under each id, and any other that an earlier run may have known them by."""
    others, groups = defaultdict(list), defaultdict(list)
    for paper in papers:
        one = paper.submission
        for key in {*one.aliases, *map(student_key, [*one.who.ids.values(), one.version or ""])}:
            others[key].append(paper)
        if one.team:
            groups[student_key(one.who.group)].append(paper)
    sure = {key: found for key, found in others.items() if len(found) == 1}
    owners = groups | sure | {student_key(paper.submission.who.id): [paper] for paper in papers}
    return {key: found for key, found in owners.items() if key}
