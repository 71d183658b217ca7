"""The process in which one notebook runs: an IPython shell with no screen and no keyboard.

It says what it is about to do, a line at a time, so that watchdog.py knows what to blame if it
has to be stopped.
"""

import ast
import builtins
import getpass
import inspect
import io
import os
import random
import re
import sys
import threading
from contextlib import suppress
from json import dumps, loads
from pathlib import Path
from typing import Any, NoReturn

import psutil
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import cardkit.teaching
from cardkit.teaching.checks import checker
from cardkit.teaching.checks.checker import mark, questions_in
from cardkit.teaching.checks.equal_answers import is_blank
from cardkit.teaching.checks.feedback import Result
from cardkit.teaching.checks.question_kinds import Question

FLOOD = 1_000_000  # characters of output from one cell
MAX_ANSWER = 100_000
MAX_MESSAGE = 1_000
MAX_FILE = 200_000_000  # bytes that a notebook may write to one file


class Drain(io.TextIOWrapper):
    """Output is counted and thrown away."""

    count = 0

    def write(self, text: str) -> int:
        Drain.count += len(text)
        return len(text)


class Shell(InteractiveShell):
    def enable_matplotlib(self, gui: Any = None) -> Any:
        return None, "agg"

    def ask_exit(self) -> NoReturn:
        raise SystemExit

    def system(self, command: str) -> None:
        # A student's `!pip install` would change the Python that marks everyone else.
        if not re.search(r"\b(pip3?|conda|mamba|uv)\b", command):
            self.system_piped(command)  # type: ignore[no-untyped-call]


def no_keyboard(*arguments: object, **options: object) -> NoReturn:
    raise EOFError("Nobody can type an answer to input() while a notebook is being marked.")


class Run:
    def __init__(self, job: dict[str, Any], events: Path) -> None:
        self.job, self.events = job, events.open("ab", buffering=0)
        self.process = psutil.Process()
        self.shell = Shell.instance(config=Config(HistoryManager={"enabled": False}))
        for magic in "pip", "conda", "mamba", "micromamba", "uv":
            self.shell.register_magic_function(lambda line: None, "line", magic)
        self.names = self.shell.user_ns
        self.shell.execution_count -= self.shell.displayhook.prompt_count  # Out[1] comes next
        self.answers: dict[str, tuple[Any, int]] = {}  # the latest of each, and its cell
        self.marked: dict[str, Any] = {}  # the answer that each latest result is for
        self.asked: dict[str, Any] = {}  # what `check` was shown in the running cell
        self.install_check()

    def install_check(self) -> None:
        """Whatever is left of the student's `check`, it is the instructor's that they get."""
        run = self

        class Quiet(checker.Checker):
            def __init__(self, sealed: object = None) -> None:
                super().__init__(run.job["sealed"])
                self._answers = run.names

            def __call__(self, name: str) -> None:
                run.asked[str(name)] = run.names.get(str(name))

            def _ask(self, question: Question) -> None:
                self(question.name)

            def hint(self, name: str) -> None:
                pass

        for module in cardkit.teaching, checker:
            vars(module)["Checker"] = Quiet
        self.names["check"] = Quiet()

    def tell(self, *event: object) -> None:
        if self.process.pid != os.getpid():
            os._exit(0)  # a fork of the notebook has run on past its own code
        self.events.write(dumps(event).encode() + b"\n")

    def check_memory(self, error: BaseException | None = None) -> None:
        # Going on would leave every later cell short of memory too.
        if isinstance(error, MemoryError) or self.process.memory_info().rss > self.job["memory"]:
            self.tell("memory")
            os._exit(1)

    def everything(self) -> None:
        waiting = [int(number) for number in self.job["cells"]]
        again = False
        while True:
            # A cell that needs a name from further down gets another turn.
            failed = [n for n in waiting if isinstance(self.cell(n), NameError)]
            if again and len(failed) < len(waiting):
                self.tell("reordered")
            if not failed or failed == waiting:
                break
            waiting, again = failed, True
        for name in self.job["checks"]:
            self.mark(name, *self.answers.get(name, (None, 0)))
        self.tell("done")

    def cell(self, number: int) -> BaseException | None:
        step, failure, Drain.count = f"cell {number}", None, 0
        self.shell.execution_count += 1
        try:
            self.execute(self.job["cells"][str(number)], step)
        except BaseException as error:
            self.check_memory(error)
            failure = error.with_traceback(None)
        self.tell("ran", number, described(failure) if failure else "", Drain.count > FLOOD)
        for name in self.job["checks"]:
            kept, setter = self.answers.get(name, (None, 0))
            value = self.names.get(name)
            if value is kept:
                continue
            if not is_blank(value) and number >= setter:
                self.answers[name] = value, number
            elif setter:
                self.names[name] = kept  # a spare copy of the blank cell does not undo an answer
        # Marking at the check's own cell sees the notebook as the student saw it there.
        while self.asked:
            name, value = self.asked.popitem()
            if name in self.job["checks"] and not is_blank(value):
                self.mark(name, value, self.answers.get(name, (None, number))[1])
                self.tell("seen", name)
        return failure

    def execute(self, source: str, step: str) -> None:
        """Run a cell, up to the statement at which an earlier attempt had to be stopped."""
        stop = self.job["stops"].get(step)
        if stop == 0:
            return
        self.tell("at", step, 0)
        source = self.shell.transform_cell(source)  # type: ignore[no-untyped-call]
        file = self.shell.compile.cache(source)
        body = ast.parse(source, file).body
        for part, node in enumerate(body[:stop]):
            if part:
                self.tell("at", step, part)
            on_show = node is body[-1] and isinstance(node, ast.Expr)
            tree: Any = ast.Expression(node.value) if on_show else ast.Module([node], [])  # type: ignore[attr-defined]
            with self.shell.compile.extra_flags(ast.PyCF_ALLOW_TOP_LEVEL_AWAIT):
                code = self.shell.compile(tree, file, "eval" if on_show else "exec")
            with self.shell.builtin_trap:
                value = eval(code, self.names)
                if code.co_flags & inspect.CO_COROUTINE:
                    value = self.shell.loop_runner(value)
            if value is not None and not source.rstrip().endswith(";"):
                self.shell.displayhook.update_user_ns(value)  # type: ignore[no-untyped-call]
            self.check_memory()

    def mark(self, name: str, answer: Any, cell: int) -> None:
        if self.marked.get(name, self) is answer or f"check {name}" in self.job["stops"]:
            return
        self.marked[name] = answer
        self.tell("at", f"check {name}", 0)
        if answer is None:
            return self.tell("result", name, {"status": "blank"})
        try:
            questions = questions_in(self.job["checks"][name])
        except Exception as error:
            self.check_memory(error)
            found = {"status": "unchecked", "message": described(error), "cell": cell}
            return self.tell("result", name, found)
        try:
            result = mark(name, questions, answer)
        except BaseException as error:  # such as exit() inside a function
            self.check_memory(error)
            result = Result(name, "wrong", f"It stopped with `{described(error)}`")
        self.check_memory(MemoryError() if "`MemoryError" in result.message else None)
        if "NameError" in result.message:
            del self.marked[name]  # what it needs may be further down
        found = {
            "status": result.status,
            "message": "" if result.status == "blank" else result.words.strip()[:MAX_MESSAGE],
            "mistake": result.mistake,
            "answer": result.answer[:MAX_ANSWER],
            "rubric": [point for question in questions for point in question.rubric or ()],
            "earned": result.earned,
            "unreadable": result.unreadable,
            "cell": cell,
        }
        self.tell("result", name, found)


def described(error: BaseException) -> str:
    words = ""
    with suppress(Exception):
        words = str(error.msg if isinstance(error, SyntaxError) else error)
    return f"{type(error).__name__}: {words}".removesuffix(": ")[:MAX_MESSAGE]


def set_limits(memory: int) -> None:
    """Where the system allows, refuse a huge allocation or file outright."""
    if sys.platform != "win32":
        import resource

        # Address space runs ahead of the memory in use, which is what the limit is about.
        limits = {"DATA": 2 * memory + 2**29, "FSIZE": MAX_FILE, "CORE": 0}
        for kind, most in limits.items():
            with suppress(ValueError, OSError, OverflowError):
                resource.setrlimit(getattr(resource, f"RLIMIT_{kind}"), (most, most))


def leave_with(parent: psutil.Process) -> None:
    """Do not loop forever if the marker itself has been killed."""
    pause = threading.Event()
    while parent.is_running():
        pause.wait(1)
    os._exit(1)


def main(events: str, marker: str) -> None:
    job = loads(sys.stdin.buffer.read())
    threading.Thread(target=leave_with, args=[psutil.Process(int(marker))], daemon=True).start()
    set_limits(job["memory"])
    run = Run(job, Path(events))
    run.check_memory()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in 0, 1, 2:
        os.dup2(nowhere, stream)
    sys.stdout = sys.stderr = Drain(os.fdopen(nowhere, "wb"), encoding="utf-8")
    builtins.input = getpass.getpass = no_keyboard
    sys.path.append(str(Path.cwd()))  # last, so that a student's random.py hides nothing
    random.seed(0)
    run.everything()
    threading.Event().wait()  # to be ended together with whatever the notebook has started
