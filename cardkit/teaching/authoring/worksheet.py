"""A solutions notebook, read without running it: its questions, and each student's version."""

import ast
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from cardkit.chance import generator, pick
from cardkit.errors import CardkitError, listed, unknown
from cardkit.files import FilePath
from cardkit.teaching import notebooks
from cardkit.teaching.authoring import nbgrader_labels
from cardkit.teaching.authoring.statements import (
    HIDDEN,
    SCHEME,
    SOLUTION,
    Statement,
    as_typed,
    code,
    lines_in,
    needed,
    regions,
    replaced,
    statements,
)
from cardkit.teaching.checks import checker
from cardkit.teaching.checks.feedback import Result
from cardkit.teaching.checks.question_kinds import BY_HAND, KINDS
from cardkit.teaching.marking.roster import student_key
from cardkit.teaching.notebooks import COMMENT, Cell, Notebook, tags

VARIED = re.compile(r"""<span data-vary=["']([^"'>]+)["']>(.*?)</span>""", re.DOTALL)


@dataclass(frozen=True)
class Exercise:
    name: str  # of the variable that holds the answer
    kind: str  # one of KINDS
    among: tuple[str, ...]  # the choices, if it has any and they are written out
    points: float
    prompt: str  # the text above the answer's cell, as students get it
    model: str  # the solution of a written question
    answer_cell: int
    check_cell: int
    public: str  # code for the checks that students get, with all that it needs
    checks: str  # the same, with the checks that only the instructor has
    solution: str  # code that sets the answer

    @property
    def by_hand(self) -> bool:
        return self.kind in BY_HAND

    @property
    def digest(self) -> str:
        """Changes when the checks do."""
        return sha256(self.checks.encode()).hexdigest()[:12]

    def solve(self) -> Any:
        """The worked answer."""
        return checker.run(self.solution, {})[self.name]

    def mark(self, answer: Any) -> Result:
        return checker.mark(self.name, checker.questions_in(self.checks), answer)


class Worksheet:
    """The questions in a solutions notebook, in order, by name."""

    def __init__(self, notebook: Notebook, file: str) -> None:
        self.notebook, self.file = notebook, file
        self.cells: list[Cell] = notebook["cells"]
        self.statements: list[Statement] = []
        self.exercises: dict[str, Exercise] = {}
        for number, cell in enumerate(self.cells):
            with self.at(number):
                if cell["cell_type"] == "code":
                    whole = "solution" in tags(cell) or is_unmarked_answer(cell)
                    found = list(statements(cell["source"], number, whole))
                    self._read_checks(found)
                    self.statements += found
        made = [s for s in self.statements if "check" in s.binds]
        if self.exercises and [s.text.endswith("Checker()") for s in made] != [True]:
            raise CardkitError(
                f"{file} must set `check` once, near the top, with the line: check = Checker()"
            )

    @staticmethod
    def read(path: FilePath) -> "Worksheet":
        notebook = notebooks.read(path)
        if "digest" in notebooks.about(notebook):
            raise CardkitError(
                f"{path} is a students' copy. Give the solutions notebook that it was built from, "
                f"such as solutions/{Path(path).name}."
            )
        return Worksheet(notebook, Path(path).name)

    def require_questions(self) -> None:
        if not self.exercises:
            raise CardkitError(f"{self.file} has no checks in it. Give a notebook from solutions/.")

    @contextmanager
    def at(self, number: int) -> Iterator[None]:
        """Say in which cell a fault lies."""
        try:
            yield
        except CardkitError as error:
            raise CardkitError(f"{place(self.file, self.cells, number)}: {error}") from None

    def _read_checks(self, cell: list[Statement]) -> None:
        calls = [
            (statement, method, call)
            for statement in cell
            for method, call in calls_to_check(statement.node)
            if method not in ("vary", "progress", "hint")
        ]
        if not calls:
            return
        for statement, method, call in calls:
            if method not in KINDS:
                raise unknown("kind of check", method, KINDS)
            if getattr(statement.node, "value", None) is not call or statement.solved:
                raise CardkitError("Put the check in a cell after the answer's, and not indented.")
        names = {_literal(call.args[0] if call.args else None, str) for _, _, call in calls}
        name = min(names)
        if len(names) > 1 or name in self.exercises:
            raise CardkitError(f"Give {listed(sorted(names))} one check cell each, and only one.")
        setting = [s for s in self.statements + cell if name in s.binds]
        asked = setting and "solution" not in tags(self.cells[setting[-1].cell])
        if not asked or not setting[-1].solved or any(s.solved for s in cell):
            raise CardkitError(
                f"Set `{name}` in an earlier cell, between ### BEGIN SOLUTION and "
                "### END SOLUTION, and nowhere after that."
            )
        answer, (_, kind, first) = setting[-1], calls[0]
        checks = needed(cell, self.statements)
        public = needed([s for s in cell if not s.hidden], self.statements)
        for statement in checks:
            if statement.solved or (statement.hidden and statement in public):
                used = listed(f"`{n}`" for n in sorted(statement.binds | statement.changes))
                raise CardkitError(
                    f"The check for {name} depends on {used}, from a part of cell "
                    f"{statement.cell + 1} that students do not get. Work it out, or import it, "
                    "in the check's own cell under another name."
                )
        points = [_points(call, usual=int(call is first)) for _, _, call in calls]
        texts = [c for c in self.cells[: answer.cell] if c["cell_type"] == "markdown"]
        texts = [c for c in texts if "solution" not in tags(c) and not is_unmarked_answer(c)]
        self.exercises[name] = Exercise(
            name,
            kind,
            _among(first) if kind == "choice" else (),
            round(sum(points), 6),
            prompt=for_students(texts[-1]["source"]) if texts else "",
            model=_model(answer, name) if kind == "written" else "",
            answer_cell=answer.cell,
            check_cell=cell[0].cell,
            public=code(public) if any(not s.hidden for s, _, _ in calls) else "",
            checks=code(checks),
            solution=code(needed(list(statements(name)), self.statements)[:-1]),
        )

    def values(self, student: str) -> dict[str, str]:
        """The option of each `check.vary` that falls to a student's id."""
        seed = sha256(student_key(student).encode(errors="replace")).hexdigest()
        return {
            key: str(pick(options, generator(seed, key)))
            for key, _, _, options in self.variations()
        }

    def version(self, student: str | None, given: Mapping[str, str] = {}) -> "Worksheet":
        """This notebook with a student's values, or those `given` them. None gets the first."""
        if student is None:
            return self.choosing(lambda key, options: options[0])
        values = self.values(student) | dict(given)
        version = self.choosing(lambda key, options: values[key])
        version._fill_in_prose()
        return version

    def choosing(self, choose: Callable[[str, Sequence[Any]], Any]) -> "Worksheet":
        """This notebook with the chosen option written in place of each `check.vary`."""
        notebook = deepcopy(self.notebook)
        for key, statement, call, options in reversed(self.variations()):
            cell = notebook["cells"][statement.cell]
            cell["source"] = replaced(cell["source"], call, str(choose(key, options)))
        return Worksheet(notebook, self.file)

    def variations(self) -> list[tuple[str, Statement, ast.Call, Sequence[Any]]]:
        """Each `check.vary`, under a key that editing the rest of the notebook leaves alone."""
        found = []
        seen: Counter[str] = Counter()
        for statement in self.statements:
            for method, call in calls_to_check(statement.node):
                if method == "vary":
                    with self.at(statement.cell):
                        options = _options(statement, call, self.cells[statement.cell]["source"])
                    names = ",".join(sorted(statement.binds))
                    seen[names] += 1
                    found.append((f"{names}/{seen[names]}", statement, call, options))
        return found

    def _fill_in_prose(self) -> None:
        for number, cell in enumerate(self.cells):
            if cell["cell_type"] == "markdown":
                for found in reversed(list(VARIED.finditer(cell["source"]))):
                    text, (start, end) = self._worded(found[1], number), found.span(2)
                    cell["source"] = cell["source"][:start] + text + cell["source"][end:]
        self.exercises = Worksheet(self.notebook, self.file).exercises

    def _worded(self, field: str, cell: int) -> str:
        """The text for `<span data-vary="field">`, where field is as in an f-string."""
        with self.at(cell):
            wanted = list(statements(f'_ = f"""{{{field}}}"""'))
            last = ready_after(cell, wanted, self.statements)
            source = code(needed(wanted, [s for s in self.statements if s.cell <= last]))
            try:
                return str(checker.run(source, {"check": checker.Checker()})["_"])
            except Exception as error:
                raise CardkitError(f"Cannot work out {field}: {error!r}") from None


def is_unmarked_answer(cell: Cell) -> bool:
    """Is this, for nbgrader, a solution from its first line to its last?"""
    labeled = nbgrader_labels.instructors(cell).get("solution")
    return bool(labeled) and not regions(cell["source"], SOLUTION)


def for_students(text: str) -> str:
    """Text without its solutions, or the comments that tie its figures to them."""
    gone = lines_in(text, SOLUTION, HIDDEN, SCHEME)
    text = "\n".join(line for n, line in enumerate(text.split("\n")) if n not in gone)
    return VARIED.sub(r"\2", COMMENT.sub("", text))


def ready_after(cell: int, wanted: Sequence[Statement], every: Sequence[Statement]) -> int:
    """Where a text cell's figure is worked out: there, or once all of its names have been set."""
    names = {name for statement in wanted for name in statement.uses}
    return max([cell, *(next((s.cell for s in every if n in s.binds), 0) for n in names)])


def place(file: str, cells: Sequence[Cell], number: int) -> str:
    """A cell, as its author would look for it."""
    lines = [line for line in cells[number]["source"].split("\n") if not line.startswith("### ")]
    start = " ".join(" ".join(lines).split()).replace("( ", "(")
    return f"{file}, cell {number + 1} ({start[:40]}{'…' * (len(start) > 40)})"


def calls_to_check(node: ast.AST) -> Iterator[tuple[str, ast.Call]]:
    for part in ast.walk(node):
        match part:
            case ast.Call(func=ast.Attribute(value=ast.Name(id="check"), attr=method)):
                yield method, part


def _literal(node: ast.expr | None, *types: type) -> Any:
    if not isinstance(node, ast.Constant) or not isinstance(node.value, types):
        raise CardkitError(
            'Write the name and the points out, as in check.number("p", 1, points=2).'
        )
    return node.value


def _points(call: ast.Call, usual: int) -> float:
    given = [_literal(word.value, int, float) for word in call.keywords if word.arg == "points"]
    return given[0] if given else usual


def _among(call: ast.Call) -> tuple[str, ...]:
    given = call.args[2:3] + [word.value for word in call.keywords if word.arg == "among"]
    try:
        return tuple(ast.literal_eval(given[0]) if given else "abcd")
    except (ValueError, TypeError):
        return ()


def _model(answer: Statement, name: str) -> str:
    if (text := as_typed(answer.text, name)) is None:
        raise CardkitError(
            "The solution of a written question is its model answer: plain text in quotes."
        )
    return text


def _options(statement: Statement, call: ast.Call, source: str) -> Sequence[Any]:
    if isinstance(statement.node, ast.Assign) and statement.node.value is call:
        match call.args:
            case [ast.Call(func=ast.Name(id="range"), args=limits)]:
                try:
                    if numbers := range(*map(ast.literal_eval, limits)):
                        return numbers
                except (ValueError, TypeError):
                    pass
            case [_, _, *_] if not any(isinstance(arg, ast.Starred) for arg in call.args):
                texts = [ast.get_source_segment(source, arg) or "" for arg in call.args]
                texts = [t if '"""' in t else t.replace("\n    ", "\n") for t in texts]
                return [f"({t})" if "\n" in t and t[-1] not in ")]}" else t for t in texts]
    raise CardkitError(
        "Write out the options, on a line of their own: n = check.vary(5, 4, 6), "
        "or seed = check.vary(range(1, 1000))."
    )
