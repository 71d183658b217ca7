"""Whose each parcel is, and which of its notebooks counts."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from cardkit.errors import CardkitError, counted, listed, quoted
from cardkit.teaching.authoring.worksheet import Worksheet
from cardkit.teaching.marking.downloads import File
from cardkit.teaching.marking.inbox import Parcel, recency
from cardkit.teaching.marking.roster import Directory, Student, folder_name, name_keys, student_key
from cardkit.teaching.marking.work import read_work

MAX_TRIED = 20  # notebooks of one student


@dataclass
class Submission:
    who: Student
    parcel: Parcel
    notebook: File | None = None
    stamp: str | None = None
    public: bool = False  # its seal shows that it is nobody's own copy
    enrolled: bool = False  # found in the roster
    by_stamp: bool = False  # only the notebook says whose it is
    ambiguous: bool = False  # more than one in the roster could be this student
    team: list[Student] = field(default_factory=list)  # all who share this work, if it is a group's
    version: str | None = None  # None is the public one
    unsure: str = ""  # why a person must look at all of it, in words that the student may read
    notes: list[str] = field(default_factory=list)
    private: list[str] = field(default_factory=list)  # notes that may name classmates
    aliases: set[str] = field(default_factory=set)  # its ids in a run with another roster or none

    @property
    def late(self) -> bool:
        return any(file.late for file in ([self.notebook] if self.notebook else self.parcel.files))


def sort_out(
    parcels: Sequence[Parcel], sheet: Worksheet, roster: Directory
) -> tuple[list[Submission], list[str]]:
    """One submission for each person, and a sentence for each file that is nobody's."""
    claims, notes = defaultdict(list), []
    for parcel in parcels:
        found = roster.find(parcel.clue)
        members = roster.members(parcel.clue.name or parcel.clue.id)
        is_work = any(file.is_notebook or len(file.path) > 1 for file in parcel.files)
        if members and set(found) <= set(members) and (parcel.account or not found):
            parcel.account = members[0].group  # whichever member uploaded it
            ones = [_enrolled(_chosen(parcel, sheet), [member]) for member in members]
            for one in ones:
                one.team = members
                one.notes.append(f"Handed in for the group {one.who.group}.")
        elif found or parcel.account or is_work or _in_a_folder(parcel):
            parts = [parcel] if found or parcel.account else _by_stamp(parcel)
            ones = [_identified(_chosen(part, sheet), found, roster) for part in parts]
        else:
            strays = [file for file in parcel.files if file.name != "index.html"]
            notes += [f"Passed over {quoted(str(f), 200)}: it is not a notebook." for f in strays]
            continue
        for one in ones:
            claims[student_key(one.who.id)].append(one)
    submissions = [one for rivals in claims.values() for one in _settled(rivals, sheet)]
    for one in submissions:
        if group := one.parcel.group:
            one.team = [other.who for other in submissions if other.parcel.group == group]
    return sorted(submissions, key=lambda one: one.who.id), notes


def _in_a_folder(parcel: Parcel) -> bool:
    return any(parcel.clue.name in file.parts[:-1] for file in parcel.files)


def _by_stamp(parcel: Parcel) -> list[Parcel]:
    """A parcel that is nobody's by name, split so that no two students' copies are together."""
    stamps = defaultdict(list)
    for file in parcel.files:
        if file.is_notebook:
            try:
                stamps[read_work(file).stamp].append(file)
            except CardkitError:
                stamps[None].append(file)
    if len(stamps.keys() - {None}) < 2:
        return [parcel]
    others = [file for file in parcel.files if not file.is_notebook]
    alone = [[file] for file in stamps.pop(None, [])]
    return [Parcel(Student(str(own[0])), files=own + others) for own in [*stamps.values(), *alone]]


def _identified(one: Submission, found: list[Student], roster: Directory) -> Submission:
    parcel, clue = one.parcel, one.parcel.clue
    anonymous = not clue.name and not clue.ids.keys() & {"login", "canvas"}
    if one.stamp and not found:
        theirs = Student(one.stamp, "", {"label": one.stamp})
        owners = roster.find(theirs)
        its_folder = clue.ids.get("label") == folder_name(one.stamp)
        if its_folder or anonymous or (owners and not parcel.account):
            one.who, found, one.by_stamp = theirs, owners, not its_folder
    if found or roster.students:
        _enrolled(one, found)
    one.aliases = {student_key(clue.id), student_key(one.who.id)}
    named_after = name_keys(clue.name) & name_keys(one.who.name)
    if parcel.system == "Canvas" and clue.name and one.who.name and not named_after:
        one.private.append(
            f"The file is named {quoted(clue.name)}. If that is a group, only this member has its "
            "mark: give --roster a table with a Group column."
        )
    return one


def _enrolled(one: Submission, found: list[Student]) -> Submission:
    if len(found) == 1:
        labels = {kind: id for kind, id in one.who.ids.items() if kind == "label"}
        one.who, one.enrolled = replace(found[0], ids=labels | found[0].ids), True
    elif found:
        one.ambiguous = True
        one.private.append(f"This could be {listed(found, 'or')}, so it was given to neither.")
    else:
        one.private.append(
            "Nobody in the roster matches this submission. Move it into a folder named by the "
            "student's id or, for a group, give --roster a table with a Group column."
        )
    return one


def _settled(rivals: list[Submission], sheet: Worksheet) -> list[Submission]:
    """Submissions that came to one id: joined if they are surely one student's, else kept apart."""
    known = [one for one in rivals if one.enrolled] or rivals
    named = [one for one in known if not one.by_stamp]
    kept = named or known
    if len({one.parcel.account for one in kept} - {""}) > 1:
        kept = []
    apart = [one for one in rivals if not any(one is other for other in kept)]
    for one in apart:
        one.private.append(f"More than one submission matches {one.who}. This one went to nobody.")
        clue, account = one.parcel.clue, one.parcel.account
        id = clue.id if clue.id in account else f"{clue.id} {account}".strip()
        if one.team or student_key(id) == student_key(one.who.id):
            id = f"{account or id} (not {one.who.id})"
        one.who = replace(clue, id=id)
        one.enrolled, one.aliases = False, set()
    if len(kept) > 1:
        files = [file for one in kept for file in one.parcel.files]
        latest = _chosen(replace(kept[0].parcel, files=files), sheet)
        whole = replace(kept[0], parcel=latest.parcel, notebook=latest.notebook, notes=latest.notes)
        whole.stamp, whole.public = latest.stamp, latest.public
        whole.aliases = {alias for one in kept for alias in one.aliases}
        codes = {str(read_work(one.notebook).code) for one in kept if one.notebook}
        if not named and len(codes) > 1:
            whole.unsure = "Several different notebooks carry this id, and nothing else names them."
        kept = [whole]
    return kept + apart


def _chosen(parcel: Parcel, sheet: Worksheet) -> Submission:
    """The latest notebook that can be read and that is about this assignment, and not blank."""
    one, best = Submission(parcel.clue, parcel), (False, False)
    newest = sorted((file for file in parcel.files if file.is_notebook), key=recency, reverse=True)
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
        merits = signs * 2 >= len(sheet.exercises), not work.untouched
        if merits > best or not one.notebook:
            one.notebook, one.stamp, best = file, work.stamp, merits
            one.public = bool(work.seal) and not work.stamp
        if all(merits):
            break
    if one.notebook and not best[0]:
        one.notes.append(f"{one.notebook.name} lacks most of the questions.")
    if not newest:
        names = listed(file.name for file in parcel.files[:5])
        one.notes.append(f"No notebook was handed in, only {names}.")
    elif len(newest) > 1 and one.notebook:
        one.notes.append(f"Of {counted(len(newest), 'notebook')}, {one.notebook} was marked.")
    return one
