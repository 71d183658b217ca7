"""The students in a roster or a gradebook, and finding one by an id or a name."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256

from cardkit.errors import CardkitError, quoted
from cardkit.files import FilePath
from cardkit.teaching.marking import sheets
from cardkit.teaching.marking.sheets import Sheet, heading_key

# The headings of each kind of id. A student's own id is the first kind that their row has.
IDS = {
    "id": "id studentid userid",
    "number": "idnumber sisuserid sisid studentnumber studentno studentidnumber matriculationnumber"
    " matrikelnummer idnummer númerodeid numérodidentification orgdefinedid",
    "login": "sisloginid loginid login username netid anmeldename",
    "email": "emailaddress email mail studentemail emailadresse direccióndecorreo"
    " adressedecourriel",
    "canvas": "canvasuserid",
    "participant": "identifier",  # in Moodle's grading worksheet
}
NAMES = {
    "whole": "name fullname studentname student students",
    "first": "firstname givenname forename first vorname prénom nombre",
    "last": "lastname surname familyname last nachname nom nomdefamille apellidos",
}
COLUMNS = IDS | NAMES | {"group": "group groupname groups team teamname"}
HEADINGS = frozenset(" ".join([*IDS.values(), *NAMES.values()]).split())
NOTHING = ("", "#", "-", "–", "—", "n/a", "#n/a", "null", "NA", "NaN", "None")
FOOTERS = ("", "total", "totals", "average", "overallaverage", "mean")
MAX_ID_LENGTH = 200


@dataclass(frozen=True)
class Student:
    id: str  # what their version of an assignment is made from
    name: str = ""
    # By kind: "label" (from a file's name), or as in IDS.
    ids: dict[str, str] = field(default_factory=dict, compare=False)
    row: int = field(default=0, compare=False)
    group: str = field(default="", compare=False)

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name not in ("", self.id) else self.id


def student_key(student: str) -> str:
    """An id in one form, however it was typed or whatever a spreadsheet did to its zeros."""
    key = "".join(unicodedata.normalize("NFKC", student).casefold().split())
    return (key.lstrip("0") or "0") if key.isdigit() else key


def folder_name(student: str) -> str:
    """An id as the name of a folder on any system. Different ids get different names."""
    name = re.sub(r"[^\w@.-]", "_", student).strip(".")[:60]
    if name == student and not re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)|$", name):
        return name
    return f"{sha256(student.encode(errors='replace')).hexdigest()[:6]}-{name}"


def read_roster(path: FilePath) -> list[Student]:
    """The students in a table with a column of ids, logins, e-mail addresses or names."""
    sheet = read_sheet(path)
    found: dict[str, Student] = {}
    for student in students_in(sheet):
        other = found.setdefault(student_key(student.id), student)
        if (other.name, other.ids) != (student.name, student.ids) or (
            other is not student and not student.ids
        ):
            raise CardkitError(
                f"{sheet.place(student.row)}: {student} has the same id as {other} in row "
                f"{other.row + 1}. Give each student their own, in a column called ID."
            )
    return list(found.values())


def read_sheet(path: FilePath) -> Sheet:
    return sheets.read(path, HEADINGS.__contains__, "ID, Username, Email or Name")


def is_from_canvas(sheet: Sheet) -> bool:
    have = set(map(heading_key, sheet.headings))
    top = {heading_key(cell) for row in sheet.rows[: sheet.header + 4] for cell in row}
    signs = {"student", "sisuserid", "sisloginid"} & have or "pointspossible" in top
    return {"id", "section"} <= have and bool(signs)


def students_in(sheet: Sheet) -> list[Student]:
    """A student for each row, but for Canvas's rows of settings and its test student."""
    columns = {kind: sheet.column(*keys.split()) for kind, keys in COLUMNS.items()}
    has_ids = any(columns[kind] is not None for kind in IDS)
    canvas = is_from_canvas(sheet)
    nobody = {"pointspossible", "studenttest"} | ({"teststudent"} if canvas else set())
    students = []
    for row in sheet.body():
        cells = {kind: sheet.cell(row, column) for kind, column in columns.items()}
        ids = {}
        for kind in IDS:
            if cells[kind] not in NOTHING and cells[kind].lower() not in NOTHING:
                id = re.sub(r"^(\d+)[.,]0+$", r"\1", cells[kind])  # 17 may have become 17.0
                id = id.removeprefix("#")  # as Brightspace writes them
                ids["canvas" if canvas and kind == "id" else kind] = id
        parts = f"{cells['first']} {cells['last']}".strip()
        name = parts if cells["first"] and cells["last"] else cells["whole"] or parts
        if cells["first"] and cells["whole"] and cells["first"] not in name:
            name = f"{cells['first']} {name}"  # beside "First name", "Name" is the last name
        if heading_key(name) in nobody or not (name or ids):
            continue
        if has_ids and all(heading_key(text) in FOOTERS for text in (name, *ids.values())):
            continue
        if has_ids and not ids:
            if "(read only)" in sheet.rows[row]:
                continue
            raise CardkitError(
                f"{sheet.place(row)}: {quoted(name)} has no id. "
                "Fill it in or, if this is not a student, delete the row."
            )
        student = Student(next(iter(ids.values()), name), name, ids, row, cells["group"])
        if re.fullmatch(r"\d[.,]\d+E\+\d+", student.id, re.IGNORECASE):
            raise CardkitError(
                f"{sheet.place(row)}: a spreadsheet has rounded this id to {student.id}. "
                "Export the file again, and use it without saving it from a spreadsheet."
            )
        if len(student.id) > MAX_ID_LENGTH or not student.id.isprintable():
            raise CardkitError(f"{sheet.place(row)}: {quoted(student.id)} is not an id. Retype it.")
        students.append(student)
    if not students:
        raise CardkitError(f"{sheet.path} has headings but no students. Add a row for each.")
    return students


def name_keys(name: str) -> set[str]:
    """A name as download tools spell it: either way round, with its accents or without.

    >>> sorted(name_keys("Li, Zoë"))
    ['lizoe', 'zoeli']
    """
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not "\u0300" <= c <= "\u036f")
    words = [heading_key(word) for word in re.split(r"[\s,_]+", plain)[:12]]
    return {"".join(words[n:] + words[:n]) for n in range(len(words))} - {""}


class Directory:
    """Looks students up. It gives every match, so that no caller has to guess between two."""

    def __init__(self, students: Iterable[Student]) -> None:
        self.students = list(students)
        self._index: dict[tuple[str, str], set[int]] = defaultdict(set)
        for place, student in enumerate(self.students):
            keys = [("name", key) for key in name_keys(student.name)]
            keys += [("folder", folder_name(student.id)), ("group", student.group.casefold())]
            keys += [("like group", heading_key(student.group))]
            for kind, id in student.ids.items():
                keys += [(kind, _id_key(kind, id)), ("any", _id_key("any", id))]
                if "@" in id:
                    keys.append(("mailbox", student_key(id.split("@")[0])))
            for key in keys:
                self._index[key].add(place)

    def _under(self, keys: Iterable[tuple[str, str]]) -> set[int]:
        return {place for key in keys if key[1] for place in self._index.get(key, ())}

    def find(self, clue: Student) -> list[Student]:
        """Who this may be: by an id of the same kind, else by any id, else by name."""
        ids = {kind: _id_key(kind, id) for kind, id in clue.ids.items()}

        def without(kinds: set[str], places: set[int]) -> set[int]:
            # Two numbers of one kind that differ are two people, whatever their names.
            kinds = kinds & ids.keys()
            return {place for place in places if kinds.isdisjoint(self.students[place].ids)}

        # A column that is just called ID may hold anything.
        found = self._under(pair for pair in ids.items() if pair[0] != "id")
        found = found or self._under([("folder", clue.ids.get("label", ""))])
        if "participant" in ids:  # a group's number may be the same as a participant's
            found = {place for place in found if _answers_to(self.students[place], clue)}
        numbers = {"canvas", "number", "participant"}
        others = [id for kind, id in ids.items() if kind != "participant"]
        if not found:
            found = without(numbers | {"login"}, self._under(("any", id) for id in others))
            named = without(numbers, self._under(("name", key) for key in name_keys(clue.name)))
            found = found & named or found | named
        found = found or without(numbers, self._under(("mailbox", id) for id in others))
        return [self.students[place] for place in sorted(found)]

    def members(self, group: str) -> list[Student]:
        """Who is in the group of this name, which a file's name may spell without its spaces."""
        found = self._under([("group", group.casefold())])
        found = found or self._under([("like group", heading_key(group))])
        members = [self.students[place] for place in sorted(found)]
        return members if len({member.group.casefold() for member in members}) == 1 else []


def _id_key(kind: str, id: str) -> str:
    number = re.search(r"\d+$", id) if kind == "participant" else None
    return student_key(number[0] if number else id.removeprefix("#"))


def _answers_to(student: Student, clue: Student) -> bool:
    """Is the name this student's own, with or without a group's before it, or a hidden one?"""
    given, identifier = heading_key(clue.name), heading_key(student.ids.get("participant", ""))
    if not student.name or identifier.startswith(given):
        return True
    return any(key.endswith(own) for key in name_keys(clue.name) for own in name_keys(student.name))


def joined(students: Sequence[Student], others: Sequence[Student]) -> list[Student]:
    """The students, with the further ids and the group that another list surely gives them."""
    directory = Directory(others)
    matches = [directory.find(student) for student in students]
    claims = Counter(other for found in matches for other in found)
    return [
        replace(one, ids=found[0].ids | one.ids, group=one.group or found[0].group)
        if len(found) == 1 and claims[found[0]] == 1
        else one
        for one, found in zip(students, matches, strict=True)
    ]
