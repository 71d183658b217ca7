"""Which version of the questions each submission is marked against."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from cardkit.errors import counted
from cardkit.teaching.marking.assignment import Assignment
from cardkit.teaching.marking.roster import Directory, Student, student_key
from cardkit.teaching.marking.submissions import Submission

ANOTHERS = "This copy of the notebook was made for another student."


def choose_versions(
    submissions: Sequence[Submission],
    roster: Sequence[Student],
    own: bool | None,
    record: Assignment,
) -> list[str]:
    """Give each submission its version, and say how that was decided.

    A notebook says whose version it is, but may have been copied or edited. So each student gets
    the one that the record has for them or, with no record, the one made from their id.
    """
    readable = [one for one in submissions if one.notebook]
    assigned = Directory(copy.student for copy in record.copies.values())
    stamps = [student_key(one.stamp) for one in readable if one.stamp]
    lost = sum(not (one.stamp or one.public) for one in readable) if record.copies else 0
    mostly = own if own is not None else (len(stamps) + lost) * 2 >= max(len(readable), 1)
    kind, shared, on_trust, owners = _kind_of_id(readable, roster, stamps), Counter(stamps), 0, 0
    for one in readable:
        recorded = [found.id for found in assigned.find(one.who)]
        theirs = recorded + [id for who in one.team or [one.who] for id in _ids(who, True).values()]
        # Any member's copy will do for a group, or one that was assigned to the group itself.
        groups = [Student("", who.group, {"label": who.group}) for who in one.team[:1]]
        theirs += [found.id for who in one.team + groups for found in assigned.find(who)]
        is_theirs = bool(one.stamp) and student_key(one.stamp or "") in map(student_key, theirs)
        if not mostly and not (own is None and is_theirs and record.copy_for(one.stamp)):
            if one.stamp:
                one.notes.append("This is an assigned copy, but was marked as the public version.")
            continue
        owners += 1
        sure = recorded[0] if len(recorded) == 1 else _ids(one.who, one.enrolled).get(kind)
        one.version = one.stamp if is_theirs else sure or one.stamp
        copy = record.copy_for(one.stamp)
        if not (sure or recorded) and one.enrolled and one.who.name and copy and copy.name:
            sure = copy.id  # they were never assigned one, and this one has another's name
        if not one.stamp and (one.public or not recorded):
            used = "this student's own" if one.version else "the public"
            one.notes.append(f"This is not an assigned copy. It was marked as {used} version.")
        elif one.stamp and not is_theirs and sure:
            one.unsure = ANOTHERS
            one.private.append(f"It was assigned to {one.stamp}, and checked as {sure}'s.")
        elif one.stamp and (one.by_stamp or not is_theirs):
            on_trust += 1
            if not is_theirs and shared[student_key(one.stamp)] > 1:
                one.unsure = "Someone else handed in the same student's copy of the notebook."
                one.private.append(f"Someone else also handed in the copy for {one.stamp}.")
    if not owners:
        return ["Everyone was marked against the public version."]
    said = [f"{'Each student was' if mostly else 'Some were'} marked against their own version."]
    if not record.copies:
        said[0] += f" There is no {record.path.name}, so it was worked out from their id."
    if on_trust:
        count = counted(on_trust, "submission")
        said.append(f"For {count}, only the notebook says which version that is.")
        if not (record.copies or (roster and kind)):
            said[-1] += " To catch a swapped copy, give --roster the file that you assigned with."
    return said


def _kind_of_id(readable: list[Submission], roster: Sequence[Student], stamps: list[str]) -> str:
    """The kind of id that the class was assigned by, if most of the stamps agree on one."""
    known = defaultdict(set)
    for student, enrolled in [(s, True) for s in roster] + [(s.who, s.enrolled) for s in readable]:
        for kind, id in _ids(student, enrolled).items():
            known[kind].add(student_key(id))
    agreeing = {kind: sum(stamp in ids for stamp in stamps) for kind, ids in known.items()}
    kind = max(agreeing, key=agreeing.__getitem__, default="")
    return kind if agreeing.get(kind, 0) * 2 >= len(stamps) else ""


def _ids(student: Student, enrolled: bool) -> dict[str, str]:
    return {"roster": student.id} | student.ids if enrolled else student.ids
