"""What the names in a download say about who handed in each file."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import takewhile

from cardkit.teaching.marking.downloads import File
from cardkit.teaching.marking.roster import Directory, Student

# How each system names a student's file or folder. The first that fits is taken.
LAYOUTS = {
    # Dice_aexample_attempt_2026-10-05-14-03-22_dice.ipynb, and a receipt
    "Blackboard": r"(?P<id>.+_.+)_attempt_(?P<upload>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)",
    # Ana Example_88213_assignsubmission_file/dice.ipynb
    "Moodle": r"(?P<name>.*)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)",
    # 51234-90817 - Ana Example - Oct 5, 2026 203 PM/dice.ipynb
    "Brightspace": r"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<time>[^-]*\d{4}[^-]*)( - (?P<file>.+))?",
    # anon_Ab3xY_55512_dice.ipynb
    "Canvas, anonymous": r"(?P<late>LATE_)?anon_(?P<id>[^\W_]+)_(?P<upload>\d{1,20})_(?P<file>.+)",
    # exampleana_LATE_1001_55512_dice-1.ipynb
    "Canvas": r"(?P<name>.*?)_(?P<late>(?i:late)_)?(?P<id>[1-9]\d*)_"
    r"((?P<upload>[1-9]\d{0,19})_(?P<file>.+)|(text|link)\.html)",
}
ID_KINDS = {"Blackboard": "login", "Moodle": "participant", "Canvas": "canvas"}
COPY = re.compile(r"(?i)(?: ?\((\d{1,3})\)|-copy(\d{1,3})|(?: -)? copy(?: (\d{1,3}))?|\.old-\d+)$")


@dataclass
class Parcel:
    """All that one person or group handed in, and what its names say about who that is."""

    clue: Student
    system: str = ""  # one of LAYOUTS, or none
    account: str = ""  # in that system: two of them are two people
    files: list[File] = field(default_factory=list)
    group: str = ""  # where each member of a group has a folder with the same files


def parcels(every: Sequence[File], title: str, roster: Directory) -> list[Parcel]:
    reader = _Reader(every, title, roster)
    found: dict[tuple[str, str], Parcel] = {}
    for file, depth in reader.placed(every, 0):
        parcel = reader.parcel(file, depth)
        found.setdefault((parcel.account, parcel.clue.id), parcel).files.append(file)
    moodle = [parcel for parcel in found.values() if parcel.system == "Moodle"]
    _part_groups_from_names([p for p in moodle if not roster.find(Student("", p.clue.name))])
    return list(found.values())


def recency(file: File) -> tuple[object, ...]:
    """Later copies sort last. A file's time is only a tie-break, since copying changes it."""
    name = stem(file.name)
    copy = COPY.search(name) or re.search(r"-(\d{1,2})$", name)
    number = int(next(filter(None, copy.groups()), 1)) if copy else 0
    return ".old-" not in name, file.upload, number, file.time, file.parts


def stem(name: str) -> str:
    return re.sub(r"(?i)\.ipynb.*$|\.[a-z]{1,4}$", "", name)


class _Reader:
    def __init__(self, every: Sequence[File], title: str, roster: Directory) -> None:
        self.title, self.roster = title, roster
        # Blackboard's assignment and usernames may both have underscores, but all share the first.
        matches = (re.fullmatch(LAYOUTS["Blackboard"], part) for f in every for part in f.parts)
        columns = zip(*(found["id"].split("_")[:-1] for found in matches if found), strict=False)
        self.shared = len(list(takewhile(lambda words: len(set(words)) == 1, columns)))

    def placed(self, every: Sequence[File], depth: int) -> Iterator[tuple[File, int]]:
        """Each file, and the place in its path of the part that says whose it is."""
        tops = defaultdict(list)
        for file in every:
            tops[file.parts[depth]].append(file)
        for under in tops.values():
            inside = [file for file in under if len(file.parts) > depth + 1]
            if inside and self._holds_a_class(inside, depth, alone=len(tops) == 1):
                yield from self.placed(inside, depth + 1)
            else:
                yield from ((file, depth) for file in under)

    def _holds_a_class(self, inside: list[File], depth: int, alone: bool) -> bool:
        """Is this folder a wrapping, and not one student's own?"""
        own = self.parcel(inside[0], depth)
        notebooks = [file for file in inside if file.is_notebook]
        within = [self.parcel(file, depth + 1) for file in notebooks]
        accounts = {parcel.account for parcel in within if parcel.account}
        if self.roster.find(own.clue) or self.roster.members(own.clue.name):
            return False
        if own.account or (accounts and alone):
            return len(accounts) > 1 or not own.account
        known = {one for parcel in within for one in self.roster.find(parcel.clue)}
        labels = {parcel.clue.name for parcel in within} - {""}
        deeper = any(self._named(part) for file in notebooks for part in file.parts[depth + 2 :])
        if len(accounts) > 1 or known or deeper or (own.clue.name == self.title and labels):
            return True
        # With no roster to say that it is nobody's, two notebooks may be one student's two tries.
        return alone and (len(labels) > 1 or len(notebooks) > (1 if self.roster.students else 2))

    def parcel(self, file: File, depth: int) -> Parcel:
        """Read a file's name. This sets its path, and what else the name tells."""
        top, *rest = file.parts[depth:]
        system, found = self._named(top) or ("", {})
        own = [found["file"]] if found.get("file") else [] if rest else [top]
        *folders, name = own + rest
        file.path = (*(f for f in folders if not f.lower().endswith(".zip")), name)
        if not system:
            label = COPY.sub("", re.sub(r"(?i)\.zip$", "", top)) if rest else top
            label = self._label(top) if not rest or top.lower().endswith(".zip") else label
            return Parcel(Student(label, label, {"label": label}) if label else Student(str(file)))
        file.upload, file.late = _upload(found), bool(found.get("late"))
        file.reply = f"{stem(top)}-feedback.html" if own else f"{top}/feedback.html"
        id, name = found["id"], found.get("name", "")
        if system == "Blackboard":
            id = self._username(id.split("_"))
            file.path = file.path if found["file"] else ()  # a receipt is not the student's
        ids = {ID_KINDS[system]: id} if system in ID_KINDS else {}
        if system in ("Moodle", "Brightspace"):  # their numbers are in no ordinary gradebook
            name = name.replace("_", " ").strip()
            hidden = name in ("", "Participant")
            clue = Student(f"Participant {id}", "", ids) if hidden else Student(name, name, ids)
        else:
            clue = Student(id if ids else f"anon_{id}", name, ids)
        return Parcel(clue, system, f"{name} {id}".strip() if system == "Canvas" else id)

    def _named(self, part: str) -> tuple[str, dict[str, str]] | None:
        """The system that gave a file or folder this name, and the fields in it."""
        for system, pattern in LAYOUTS.items():
            if found := re.fullmatch(pattern, part):
                if system != "Canvas":
                    return system, found.groupdict("")
                # A group's name may end in digits, as in team_1_1001_55512_dice.ipynb.
                cuts = [n for n, sign in enumerate(part) if sign == "_"][:12]
                readings = [found.groupdict("")] + [
                    other.groupdict("") | {"name": part[:n]}
                    for n in cuts
                    if (other := re.fullmatch(pattern, part[n:])) and not other["name"]
                ]
                best = max(readings, key=self._likelihood)
                return None if best["name"] == self.title else (system, best)
        return None

    def _likelihood(self, reading: dict[str, str]) -> tuple[bool, int]:
        known = self.roster.find(Student("", "", {"canvas": reading["id"]}))
        return bool(known), min(len(reading["id"]), len(reading.get("upload") or reading["id"]))

    def _username(self, words: list[str]) -> str:
        readings = ["_".join(words[n:]) for n in range(1, max(self.shared, 1) + 1)]
        known = (id for id in readings if self.roster.find(Student(id, "", {"login": id})))
        return next(known, readings[-1])

    def _label(self, name: str) -> str:
        """What a file's name has besides the notebook's title."""
        bare = re.sub(r"(?i)^(copy of )+", "", COPY.sub("", stem(name)))
        title = re.escape(self.title)
        return re.sub(rf"(?i)(^|[-_ .]+){title}(-\d\d?$|$|[-_ .]+)", " ", bare).strip()


def _upload(found: dict[str, str]) -> int:
    with suppress(ValueError):
        time = re.sub(r"(\d\d) ([AP]M)$", r":\1 \2", found.get("time", "").replace(":", ""))
        return int(f"{datetime.strptime(time, '%b %d, %Y %I:%M %p'):%Y%m%d%H%M}")
    return int(found.get("upload", "").replace("-", "") or 0)


def _part_groups_from_names(moodle: list[Parcel]) -> None:
    """Before 2022, each member's folder was "Group-Full Name". But Anne-Marie is no group."""

    def readings(parcel: Parcel) -> list[tuple[str, tuple[object, ...]]]:
        listing = tuple((file.path, file.size) for file in parcel.files)
        name = parcel.clue.name
        return [(name[:n], listing) for n, sign in enumerate(name) if sign == "-"]

    sizes = Counter(reading for parcel in moodle for reading in readings(parcel))
    names = Counter(parcel.clue.name for parcel in moodle)
    for parcel in moodle:
        shared = [r[0] for r in readings(parcel) if sizes[r] > names[parcel.clue.name]]
        if shared:
            parcel.group, name = shared[-1], parcel.clue.name[len(shared[-1]) + 1 :]
            parcel.clue = Student(name, name, parcel.clue.ids)
