"""`cardkit check` and `cardkit store`: running a course's notebooks, and testing their checks."""

import os
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from cardkit.errors import CardkitError
from cardkit.files import shipped
from cardkit.teaching import notebooks
from cardkit.teaching.authoring import build, probes
from cardkit.teaching.authoring.statements import HIDDEN, SCHEME, SOLUTION, regions
from cardkit.teaching.authoring.worksheet import Exercise, Worksheet, is_unmarked_answer, place
from cardkit.teaching.checks import checker
from cardkit.teaching.notebooks import COMMENT, Cell, Notebook, tags

CELL_SECONDS = 120
SEEDS_TRIED = 4  # of a check.vary(range(...)); options that are written out are all tried
TELLING_LENGTH = 20  # shorter code may stand in a question by chance
MISSPELLED = r"(?im)^\s*[#=]+\s*(BEGIN|END)[ _-]*(SOL|HID|MARK[ _-]*S).*"
KEY_OUTPUT = "nbval-check-output"


def faults(path: Path, *, run: bool = True) -> Iterator[str]:
    """All that is wrong with one notebook of a course."""
    try:
        notebook = notebooks.read(path)
        part = path.resolve().parent.name
        if part == "solutions":
            yield from _solution_faults(path)
        elif part == "exercises":
            source = path.resolve().parents[1] / "solutions" / path.name
            built, ours = notebooks.about(notebook), (shipped("solutions") / path.name).exists()
            if built and not source.exists() and not ours:
                yield f"{path} was built from a solutions notebook that is no longer there."
            if built and build.holds_work(path):
                return  # its solutions notebook reports that, and its answers are not blanks
        if run:
            ways = probes.WAYS if probes.has_turns(notebook) else ("blank",)
            found = (fault for way in ways for fault in run_cells(notebook, path, way)[1])
            yield from dict.fromkeys(found)
    except CardkitError as error:
        yield str(error)


def _solution_faults(path: Path) -> Iterator[str]:
    sheet, copy = Worksheet.read(path), build.exercises_path(path)
    state = build.build(path, write=False)
    if state == "stale":
        yield f"exercises/{path.name} is out of date. Run `cardkit build`."
    elif state == "holds work":
        yield f"exercises/{path.name} was edited. `cardkit fresh` builds it anew, keeping a copy."
    found = list(leaks(sheet, build.students_copy(sheet)))
    yield from found or (leaks(sheet, notebooks.read(copy)) if copy.exists() else ())
    for exercise in other_versions(sheet):
        where = place(sheet.file, sheet.cells, exercise.check_cell)
        try:
            answer = exercise.solve()
            found = [f for q in checker.questions_in(exercise.checks) for f in q.faults(answer)]
        except Exception as error:
            found = [f"{type(error).__name__}: {error}"]
        chosen = [s.text for s in sheet.statements if "check.vary(" in s.text]
        names = tuple(text.split("check.vary(")[0] for text in chosen)
        lines = f"{exercise.solution}\n{exercise.checks}".split("\n")
        version = "; ".join(dict.fromkeys(line for line in lines if line.startswith(names)))
        yield from (f"{where}, when {version}: {fault}" for fault in found)


def other_versions(sheet: Worksheet) -> Iterator[Exercise]:
    """The questions that vary, with each option of each `check.vary` but the public one."""

    def nth(n: int, key: str, options: Any) -> Any:
        return options[n % len(options)]

    sizes = [SEEDS_TRIED if isinstance(o, range) else len(o) for *_, o in sheet.variations()]
    seen = {(e.solution, e.checks) for e in sheet.version(None).exercises.values()}
    for n in range(1, max(sizes, default=0)):
        for exercise in sheet.choosing(partial(nth, n)).exercises.values():
            if (exercise.solution, exercise.checks) not in seen:
                seen.add((exercise.solution, exercise.checks))
                yield exercise


def leaks(sheet: Worksheet, copy: Notebook) -> Iterator[str]:
    """Solutions, worked explanations and hidden checks that can be read in a students' copy."""

    def squeezed(text: str) -> str:
        return "".join(text.split())

    secrets = [(e.answer_cell, e.model) for e in sheet.exercises.values()]
    for number, cell in enumerate(sheet.cells):
        lines = cell["source"].split("\n")
        if ("solution" in tags(cell) or is_unmarked_answer(cell)) and cell["cell_type"] != "code":
            secrets.append((number, COMMENT.sub("", cell["source"])))
        for part in (
            p for kind in (SOLUTION, HIDDEN, SCHEME) for p in regions(cell["source"], kind)
        ):
            text = "\n".join(lines[part.start + 1 : part.stop - 1])
            # Without its variable, and the quotes round a rule, it would still give the answer.
            secrets.append((number, re.sub(r"^\s*(\w+ =|return) ", "", text).strip('"')))
    for shown, cell in enumerate(copy["cells"]):
        visible = squeezed(cell["source"] + str(cell.get("outputs", "")))
        for number, text in dict.fromkeys(secrets):
            if len(squeezed(text)) >= TELLING_LENGTH and squeezed(text) in visible:
                yield (
                    f"{place(sheet.file, sheet.cells, number)}: this solution has leaked into "
                    f"cell {shown + 1} of the students' copy."
                )
        if marker := re.search(MISSPELLED, cell["source"]):
            yield f"{sheet.file}: {marker[0].strip()!r} is misspelled, so what it marks has leaked."


def run_cells(
    notebook: Notebook, path: Path, turns: str = "blank"
) -> tuple[dict[str, Cell], list[str]]:
    """Run a notebook in this Python. Gives its cells by id, with their outputs, and what failed.

    A lesson's `turns` may be left "blank", or taken as by a student who is "right" or "wrong".
    """
    import nbformat
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient
    from nbclient.exceptions import CellTimeoutError, DeadKernelError

    v4: Any = nbformat.v4  # which has no annotations
    cells, tests = notebook["cells"], list(probes.for_notebook(notebook, turns))
    steps = []
    for number, cell in enumerate(cells):
        if cell["cell_type"] == "code" and "nbval-skip" not in tags(cell):
            source = probes.taking_turns(cell["source"], turns)
            steps.append((number, v4.new_code_cell(source, id=cell["id"])))
        steps += [(n, v4.new_code_cell(code)) for after, n, code in tests if after == number]
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    sockets = TemporaryDirectory(prefix="cardkit-")
    if os.name == "posix":  # a port that was free may be taken before the kernel has started
        manager.transport, manager.ip = "ipc", f"{sockets.name}/kernel"
    client = NotebookClient(
        v4.new_notebook(cells=[cell for _, cell in steps]),
        km=manager,
        timeout=CELL_SECONDS,
        allow_errors=True,
        extra_arguments=["--log-level=ERROR"],
        store_widget_state=False,
        coalesce_streams=True,
    )
    failed = []
    with sockets, client.setup_kernel(cwd=str(path.parent), cleanup_kc=True):
        for index, (number, cell) in enumerate(steps):
            where = place(f"{path.resolve().parent.name}/{path.name}", cells, number)
            try:
                client.execute_cell(cell, index)
            except (CellTimeoutError, DeadKernelError):
                failed.append(
                    f"{where}: it crashed Python, or ran for over {CELL_SECONDS} seconds."
                )
                break
            for output in cell.outputs:
                if output.output_type == "error" and "raises-exception" not in tags(cells[number]):
                    failed.append(f"{where}: {output.ename}: {output.evalue}")
    return {cell.id: cell for _, cell in steps}, failed


def store(path: Path) -> list[str]:
    """Run a notebook, and save it with only its key outputs. If a cell fails, it is left alone."""
    notebook = notebooks.read(path)
    ran, failed = run_cells(notebook, path)
    if failed:
        return failed
    if notebooks.read(path) != notebook:
        return [f"{path} was changed while it ran, so nothing was stored. Try again."]
    if path.resolve().parent.name == "solutions":
        notebook = build.labeled(Worksheet.read(path))
    notebook["metadata"].pop("widgets", None)
    count = 0
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            key = KEY_OUTPUT in tags(cell) and cell["id"] in ran
            count += key  # nbval compares only cells that have a number
            cell["execution_count"] = count if key else None
            cell["outputs"] = ran[cell["id"]]["outputs"] if key else []
            for output in cell["outputs"]:
                if "execution_count" in output:
                    output["execution_count"] = count
    notebooks.write(path, notebook)
    return []
