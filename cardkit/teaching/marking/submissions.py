"""Whose each parcel is, which of its notebooks counts, and which version it is marked against."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from cardkit.errors import CardkitError, counted, listed, quoted
from cardkit.files import decoded
from cardkit.teaching.authoring.worksheet import Worksheet
from cardkit.teaching.marking.inbox import File, Parcel
from cardkit.teaching.marking.roster import (
    MAX_ID_LENGTH,
    Directory,
    Student,
    folder_name,
    student_key,
)
from cardkit.teaching.notebooks import MAX_BYTES

MAX_CELLS = 2_000
MAX_TRIED = 20  # notebooks of one student


@dataclass
class Work:
    """What marking needs of a notebook. Anything else in the file may be missing or wrong."""

    cells: list[tuple[str, str, str]]  # id, type and source
    stamp: str | None  # the id that `cardkit assign` wrote in it, which a student could change

    @property
    def code(self) -> dict[int, str]:
        """The code cells, by their number from 1."""
        return {n: source for n, (_, kind, source) in enumerate(self.cells, 1) if kind == "code"}


@dataclass
class Submission:
    who: Student
    files: list[File]
    notebook: File | None = None
    stamp: str | None = None
    enrolled: bool = False  # found in the roster
    ambiguous: bool = False  # more than one in the roster could be this student
    version: str | None = None  # None is the public one
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # about whose it is; may name classmates
    aliases: set[str] = field(default_factory=set)  # its ids in a run with another roster or none

    @property
    def late(self) -> bool:
        return self.notebook.late if self.notebook else any(file.late for file in self.files)


def read_work(file: File) -> Work:
    if file.size > MAX_BYTES:
        raise CardkitError(f"It is over the limit of {MAX_BYTES:,} bytes.")
    text = decoded(file.read(), "It")[0]
    try:
        notebook = json.loads(text, strict=False)
        cells = notebook["cells"]
        if not isinstance(cells, list):
            raise TypeError
    except (ValueError, TypeError, KeyError, RecursionError):
        raise CardkitError("It is not a notebook, or is cut off or damaged.") from None
    if len(cells) > MAX_CELLS:
        raise CardkitError(f"It has over {MAX_CELLS:,} cells.")
    work = Work([], None)
    for cell in cells:
        try:
            id, kind, source = cell.get("id", ""), cell["cell_type"], "".join(cell["source"])
            work.cells.append((str(id), str(kind), source))
        except (TypeError, KeyError, AttributeError):
            work.cells.append(("", "damaged", ""))
    match notebook:
        case {"metadata": {"cardkit": {"student": str(stamp)}}}:
            if stamp.isprintable() and 0 < len(stamp) <= MAX_ID_LENGTH:
                work.stamp = stamp
    return work


def sort_out(
    parcels: Sequence[Parcel], sheet: Worksheet, roster: Sequence[Student]
) -> tuple[list[Submission], list[str]]:
    """One submission for each person, and a sentence for each file that is nobody's."""
    directory, notes = Directory(roster), []
    folders = {folder_name(student.id): student for student in roster}
    groups: dict[object, list[tuple[Parcel, Submission]]] = defaultdict(list)
    for parcel in parcels:
        one = _chosen(parcel.clue, parcel.files, sheet)
        label = parcel.clue.ids.get("label")
        if one.stamp and (label == folder_name(one.stamp) or not (one.who.name or parcel.account)):
            one.who = Student(one.stamp, "", {"label": one.stamp})
        found = [folders[label]] if label in folders else directory.find(one.who)
        one.aliases = {student_key(one.who.id)}
        if len(found) == 1:
            one.who = replace(found[0], ids=one.who.ids | found[0].ids)
            one.enrolled = True
        elif not (parcel.account or any(f.is_notebook or len(f.parts) > 1 for f in one.files)):
            notes += [
                f"Passed over {quoted(str(f), 200)}: it is not a notebook." for f in one.files
            ]
            continue
        elif found:
            one.ambiguous = True
            one.doubts.append(f"This could be {listed(found, 'or')}, so it was given to neither.")
        elif roster:
            one.doubts.append("Nobody in the roster matches this submission.")
        groups[student_key(one.who.id)].append((parcel, one))
    submissions = []
    for group in groups.values():
        first = group[0][1]
        if len({parcel.account for parcel, _ in group} - {""}) > 1:
            for parcel, one in group:
                one.doubts.append(f"More than one account matches {one.who}.")
                one.who = replace(parcel.clue, id=f"{parcel.clue.id} {parcel.account}".strip())
                one.enrolled, one.aliases = False, set()
                submissions.append(one)
        elif len(group) > 1:
            whole = _chosen(first.who, [file for _, one in group for file in one.files], sheet)
            whole.enrolled, whole.ambiguous = first.enrolled, first.ambiguous
            whole.doubts = first.doubts
            whole.aliases = {alias for _, one in group for alias in one.aliases}
            submissions.append(whole)
        else:
            submissions.append(first)
    return sorted(submissions, key=lambda one: one.who.id), notes


def _chosen(who: Student, files: list[File], sheet: Worksheet) -> Submission:
    """The latest notebook that can be read and that is about this assignment."""
    one = Submission(who, files)
    newest = sorted((f for f in files if f.is_notebook), key=lambda f: f.recency, reverse=True)
    for file in newest[:MAX_TRIED]:
        try:
            work = read_work(file)
        except CardkitError as error:
            one.notes.append(f"Could not use {file.name}. {error}")
            continue
        ids = {id for id, _, _ in work.cells}
        code = "\n".join(work.code.values())
        signs = sum(
            f'"{name}"' in code or f"{name} =" in code or f"def {name}(" in code
            or sheet.cells[exercise.answer_cell]["id"] in ids
            for name, exercise in sheet.exercises.items()
        )  # fmt: skip
        fits = signs * 2 >= len(sheet.exercises)
        if fits or not one.notebook:
            one.notebook, one.stamp = file, work.stamp
        if fits:
            break
    else:
        if one.notebook:
            one.notes.append(f"{one.notebook.name} lacks most of the questions.")
    if not newest:
        names = listed(file.name for file in files[:5])
        one.notes.append(f"No notebook was handed in, only {names}.")
    elif len(newest) > 1 and one.notebook:
        one.notes.append(f"Of {counted(len(newest), 'notebook')}, {one.notebook} was marked.")
    return one


def choose_versions(
    submissions: Sequence[Submission], roster: Sequence[Student], own: bool | None
) -> list[str]:
    """Give each submission its version, and say how that was decided.

    A notebook says whose version it is, but may have been copied or edited. So the stamps serve
    only to show which kind of id the class was assigned by; each student gets theirs of that kind.
    """
    readable = [one for one in submissions if one.notebook]
    stamps = [student_key(one.stamp) for one in readable if one.stamp]
    if own is None:
        own = bool(stamps) and len(stamps) * 2 >= len(readable)
    if not own:
        for one in readable:
            if one.stamp:
                one.notes.append("This is an assigned copy, but was marked as the public version.")
        return ["Everyone was marked against the public version."]
    known = defaultdict(set)
    for student, enrolled in [(s, True) for s in roster] + [(s.who, s.enrolled) for s in readable]:
        for kind, id in _ids(student, enrolled).items():
            known[kind].add(student_key(id))
    agreeing = {kind: sum(stamp in ids for stamp in stamps) for kind, ids in known.items()}
    kind = max(agreeing, key=agreeing.__getitem__, default="")
    if agreeing.get(kind, 0) * 2 < len(stamps):
        kind = ""
    on_trust, shared = 0, Counter(stamps)
    for one in readable:
        ids = _ids(one.who, one.enrolled)
        one.version = ids.get(kind, one.stamp)
        if not one.stamp:
            used = "this student's own" if one.version else "the public"
            one.notes.append(f"This is not an assigned copy. It was marked as {used} version.")
        elif student_key(one.stamp) in map(student_key, ids.values()):
            one.version = one.stamp
        elif kind in ids:
            one.doubts.append(
                f"This copy was assigned to {one.stamp}. It was marked as {one.version}'s version."
            )
        else:
            on_trust += 1
            if shared[student_key(one.stamp)] > 1:
                one.doubts.append(f"Someone else also handed in the copy for {one.stamp}.")
    said = ["Each student was marked against their own version."]
    if on_trust:
        count = counted(on_trust, "submission")
        said.append(f"For {count}, only the notebook says which version that is.")
        if not (roster and kind):
            said[-1] += " To catch a swapped copy, give --roster the file that you assigned with."
    return said


def _ids(student: Student, enrolled: bool) -> dict[str, str]:
    return {"roster": student.id} | student.ids if enrolled else student.ids
