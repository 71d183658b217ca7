"""`cardkit update`: newer lessons and exercises in a student's folder, with their answers."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from cardkit import files
from cardkit.errors import CardkitError, counted, listed
from cardkit.teaching import notebooks
from cardkit.teaching.authoring import build
from cardkit.teaching.carried_answers import Answers
from cardkit.teaching.course_copy import ORIGINS, course_files, usual_folder
from cardkit.teaching.fresh_copy import RELOAD, meant
from cardkit.teaching.manifest import Manifest
from cardkit.teaching.notebooks import Notebook


def update(target: files.FilePath | None = None, source: files.FilePath | None = None) -> None:
    """Bring your course, or one notebook of it, up to date. Your answers and old copies are kept.

    The newer files are those of the installed cardkit, or a notebook or folder given as `source`.
    """
    folder, newer, wanted = _plan(target, source)
    origins = Manifest(folder, ORIGINS)
    origins.load()
    stale = [name for name in newer if _is_stale(folder / name, newer[name], origins, name)]
    course = _Course(folder, newer, stale)
    for name in stale:
        if name in wanted:
            course.bring(name)
    if not course.said:
        print(f"{target or folder} is up to date.")
        return
    # Last first, so that an answer is in its new notebook before it leaves its old one.
    for name in reversed(course.changed):
        path, data = folder / name, newer[name].read_bytes()
        if path.exists() and (name in course.new or not origins.is_ours(name)):
            course.said[name].append(f"Your old copy is {files.keep_old(path).name}.")
        if name in course.new:
            notebooks.write(path, course.new[name])
        else:
            files.write(path, data)
        origins.digests[name] = {sha256(data).hexdigest()}
    origins.save()
    for name in sorted(course.said):
        if name in course.new or name not in course.changed:
            print(name, *course.said[name], sep="\n    ")
    if course.changed:
        print(f"Updated {counted(len(course.changed), 'file')} in {folder}.")
        print("Cells that you added below a check, or in a lesson, are only in the old copies.")
        print(RELOAD.replace("If it is", "If a notebook is"))


def _plan(
    target: files.FilePath | None, source: files.FilePath | None
) -> tuple[Path, dict[str, Path], list[str]]:
    """The student's folder, the newer file for each name in it, and the names that are wanted."""
    path = usual_folder() if target is None else Path(target).expanduser()
    course = files.shipped("") if source is None else Path(source).expanduser()
    if not course.is_dir():
        notebooks.read(course)  # explains a misspelled name
        path = path / "exercises" / course.name if path.is_dir() and target is None else path
        path = path / course.name if path.is_dir() else path
        notebooks.read(path)
        return path.parent, {path.name: course}, [path.name]
    chosen = [] if path.is_dir() else meant(path)
    folder = chosen[0].resolve().parents[1] if chosen else path
    if not any((folder / part).is_dir() for part in notebooks.PARTS):
        raise CardkitError(f"There is no course in {folder}. Give its folder, or run: cardkit lab")
    if folder.resolve() == course.resolve():
        raise CardkitError(
            f"{folder} is cardkit's own copy of the course, so there is no newer one here. Get the "
            "newer cardkit in another folder, and there run: cardkit update THIS_FOLDER"
        )
    newer = course_files(course, solutions=(folder / "solutions").is_dir())
    names = [f"{one.resolve().parent.name}/{one.name}" for one in chosen]
    if lacking := [name for name in names if name not in newer]:
        raise CardkitError(f"There is no {lacking[0]} in {course}. Give the newer one with --from.")
    return folder, newer, names or list(newer)


def _is_stale(path: Path, newer: Path, origins: Manifest, name: str) -> bool:
    data = files.read_bytes(newer, notebooks.MAX_BYTES)
    if not path.exists():
        return True
    if sha256(data).hexdigest() in origins.digests.get(name, ()) or path.read_bytes() == data:
        return False
    if path.suffix == ".ipynb":
        with suppress(CardkitError):
            old, new = notebooks.read(path), notebooks.read(newer)
            made_as = notebooks.about(old).get("digest"), notebooks.digest(old)
            return notebooks.digest(new) not in made_as
    return True


class _Course:
    """The files as they will be, worked out in full before any is written."""

    def __init__(self, folder: Path, newer: dict[str, Path], stale: list[str]) -> None:
        self.folder, self.newer, self.stale = folder, newer, stale
        self.changed: list[str] = []
        self.new: dict[str, Notebook] = {}  # the lessons and exercises among those
        self.said: dict[str, list[str]] = {}

    def old(self, name: str) -> Notebook:
        with suppress(CardkitError):
            return notebooks.read(self.folder / name)
        return notebooks.new_notebook([])

    def bring(self, name: str) -> None:
        """Plan one file's update, and say what changes in it."""
        if name in self.said:
            return
        said = self.said[name] = []
        if not name.endswith(".ipynb") or name.startswith(("docs/", "solutions/")):
            self.changed.append(name)
            return
        old, new = self.old(name), notebooks.read(self.newer[name])
        if _owner(old) not in (None, _owner(new)):
            said.append("Left alone: it is your own version. Give its correction with --from.")
            return
        self.changed.append(name)
        self.new[name] = new
        if not old["cells"]:
            said.append("Yours could not be read." if (self.folder / name).exists() else "New.")
            return
        before, now = Answers(old), Answers(new)
        both = [question for question in now.checks if question in before.checks]
        left = [q for q in before.checks if q not in both and before.is_answered(q)]
        found = {
            "Your answers carried over": [q for q in both if now.take(q, before)],
            "Changed, so check again": [q for q in both if _asked(before, q) != _asked(now, q)],
            "New": [question for question in now.checks if question not in both],
            "No longer asked": [q for q in left if not self._move(q, name, before)],
        }
        said += [f"{what}: {listed(which)}." for what, which in found.items() if which]
        if not said:
            said.append("Its text or code has changed.")

    def _move(self, question: str, name: str, before: Answers) -> bool:
        """Carry an answer to the one other notebook that has gained its question."""
        homes = [
            other
            for other, path in self.newer.items()
            if other.endswith(".ipynb") and Path(other).parent == Path(name).parent
            if question in Answers(notebooks.read(path)).checks
            if other not in self.stale or question not in Answers(self.old(other)).checks
        ]
        if len(homes) != 1:
            return False
        home = homes[0]
        if home in self.stale:
            self.bring(home)
        notebook = self.new.get(home) or self.old(home)
        there = Answers(notebook)
        if question not in there.checks or there.is_answered(question):
            return False
        if home not in self.changed and _owner(notebook) is not None:
            return False  # an assigned copy stays as it was given
        there.take(question, before)
        self.new[home] = notebook
        if home not in self.changed:
            self.changed.append(home)
        self.said.setdefault(home, []).append(f"Your answer to {question} came from {name}.")
        self.said[name].append(f"Moved to {home}, with your answer: {question}.")
        return True


def _owner(notebook: Notebook) -> object:
    sealed = build.seal_in(cell["source"] for cell in notebook["cells"])
    return sealed.get("student", notebooks.about(notebook).get("student"))


def _asked(answers: Answers, question: str) -> tuple[object, list[str]]:
    """A question's check and its words."""
    above = answers.cells[: answers.checks[question]]
    texts = [cell["source"].split() for cell in above if cell["cell_type"] == "markdown"]
    sealed = build.seal_in(answers.code.values()).get("questions", {})
    return sealed.get(question, {}).get("code"), texts[-1] if texts else []
