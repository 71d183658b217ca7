"""The `cardkit` command. Each function here is one command; its docstring is its help."""

import argparse
import io
import os
import secrets
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from cardkit import files, teaching
from cardkit.errors import CardkitError, counted, unknown
from cardkit.teaching import notebooks
from cardkit.teaching.authoring import build as building
from cardkit.teaching.authoring import verify
from cardkit.teaching.authoring.new_lesson import new_lesson
from cardkit.teaching.course_copy import open_lab

Argument = tuple[str, dict[str, Any]]
Command = Callable[..., int | None]  # gives the exit status, or None for success
JUPYTER_SWITCHES = (  # its flags that take no value
    *("--no-browser", "--allow-root", "--debug", "--autoreload", "--collaborative", "-y"),
    *("--custom-css", "--core-mode", "--expose-app-in-browser", "--show-config"),
)
COMMANDS: dict[str, tuple[Command, tuple[Argument, ...]]] = {}


def command(*arguments: Argument) -> Callable[[Command], Command]:
    """Make a function a command. It gets each argument as a keyword."""

    def register(function: Command) -> Command:
        COMMANDS[function.__name__] = (function, arguments)
        return function

    return register


def argument(name: str, help: str, **how: Any) -> Argument:
    return name, {"help": help, **how}


def flag(name: str, help: str) -> Argument:
    return argument(name, help, action="store_true")


def switch(name: str, help: str) -> Argument:
    """--thing or --no-thing. With neither, the thing is None."""
    thing = name.removeprefix("--").removeprefix("no-")
    return argument(name, help, action="store_const", dest=thing, const=name == f"--{thing}")


def path(text: str) -> Path:
    return Path(text).expanduser()


TARGETS = argument(
    "targets",
    "course folders or notebooks (default: this folder)",
    nargs="*",
    type=path,
    default=[Path()],
    metavar="PATH",
)


def each(targets: Sequence[Path], *parts: str) -> list[Path]:
    """The notebooks that a command is about: files, folders, or these parts of a course."""
    every = []
    for target in targets:
        if not target.is_dir():
            files.read_bytes(target, notebooks.MAX_BYTES)  # explains a misspelled name
            every.append(target)
            continue
        found = [path for part in parts for path in building.notebooks_in(target / part)]
        if not found and target.resolve().name in parts:
            found = building.notebooks_in(target)
        if not found:
            raise CardkitError(
                f"There are no notebooks in {target / parts[-1]}. Run this in your course's "
                "folder, or start one with `cardkit new NAME`."
            )
        every += found
    return every


@command(
    argument("folder", "where to keep your copy of the course", nargs="?", type=path),
    flag("--solutions", "copy the worked solutions too"),
)
def lab(folder: Path | None, solutions: bool, flags: list[str]) -> None:
    """Open the course in JupyterLab. Other flags, such as --port=9000, are passed to Jupyter."""
    open_lab(folder, solutions, flags)


@command(argument("folder", "the folder of your course", nargs="?", type=path))
def progress(folder: Path | None) -> None:
    """Show how many of the exercises you have done."""
    print(teaching.progress(folder))


@command(argument("notebook", "such as 04, or exercises/04", type=path))
def fresh(notebook: Path) -> None:
    """Get a new copy of a notebook. The old one is kept beside it."""
    teaching.fresh(notebook)


@command(
    argument("target", "your course's folder, or one notebook, such as 04", nargs="?", type=path),
    argument("--from", "a newer notebook or course", dest="source", type=path, metavar="PATH"),
)
def update(target: Path | None, source: Path | None) -> None:
    """Bring in newer lessons and exercises, with your answers. The old ones are kept."""
    teaching.update(target, source)


@command(
    argument("name", "the name of its files, such as 17-dice"),
    argument(
        "--from", "start from this lesson of the course, such as 04", dest="like", metavar="LESSON"
    ),
)
def new(name: str, like: str | None) -> None:
    """Start a lesson, its solutions and its notes in this folder."""
    for made in new_lesson(name, Path(), like):
        print("wrote", made)


@command(TARGETS, flag("--check", "write nothing, and fail if a copy is out of date"))
def build(targets: list[Path], check: bool) -> int:
    """Make the students' copies in exercises/ from solutions/."""
    advice = {
        "current": "up to date",
        "built": "built",
        "stale": "out of date. Run `cardkit build`.",
        "holds work": "left alone, because someone has worked in it. "
        "`cardkit fresh` builds it anew and keeps that work.",
    }
    failed = False
    for solutions in each(targets, "solutions"):
        try:
            state = building.build(solutions, write=not check)
            print(f"exercises/{solutions.name}: {advice[state]}")
        except CardkitError as error:
            state = "failed"
            print(error, file=sys.stderr)
        failed |= state not in ("current", "built")
    for course in targets:
        if not check:
            building.keep_originals(course)
    return int(failed)


@command(TARGETS, flag("--no-run", "only what can be found without running whole notebooks"))
def check(targets: list[Path], no_run: bool) -> int:
    """Run a course's notebooks, test each check from both sides, and look for leaked solutions."""
    found = each(targets, *notebooks.PARTS)
    total = sum(report(one, list(verify.faults(one, run=not no_run))) for one in found)
    print(f"{counted(len(found), 'notebook')} checked, {counted(total, 'problem')} found.")
    return int(total > 0)


@command(TARGETS)
def store(targets: list[Path]) -> int:
    """Run solutions notebooks, and store only the outputs of cells tagged nbval-check-output."""
    return int(sum(report(one, verify.store(one)) for one in each(targets, "solutions")) > 0)


@command(
    argument("notebook", "a solutions notebook", type=path),
    argument("--roster", "the class, as a spreadsheet or gradebook", type=path, required=True),
    argument("--to", "where to write (default: assigned)", type=path, default=Path("assigned")),
    switch("--no-feedback", "leave out the checks: students learn only that they have answered"),
    switch("--no-hints", "leave out the hints"),
    switch("--feedback", "put the checks back, after an earlier --no-feedback"),
    switch("--hints", "put the hints back, after an earlier --no-hints"),
    argument("--url", "the address of your site, from which the copies install cardkit in Colab"),
)
def assign(notebook: Path, roster: Path, to: Path, **options: Any) -> None:
    """Give each student their own version of the exercises, and write the answer key."""
    from cardkit.teaching.marking.assign import assign
    from cardkit.teaching.marking.roster import read_roster

    print(*assign(notebook, read_roster(roster), to, **options), sep="\n")


@command(
    argument("notebook", "the solutions notebook", type=path),
    argument("submissions", "a folder, or the zip from your school's system", type=path),
    argument("--roster", "the class, as you gave it to assign", type=path, metavar="FILE"),
    argument("--gradebook", "an export of your gradebook, to fill", type=path, metavar="FILE"),
    argument("--column", "the gradebook's column for these marks", metavar="NAME"),
    argument("--out-of", "scale the gradebook's marks to this", type=float, metavar="POINTS"),
    argument("--to", "where to write (default: marked/NOTEBOOK)", type=path, metavar="FOLDER"),
    argument("--timeout", "for each cell (default: 30)", type=float, metavar="SECONDS"),
    argument("--memory", "for each notebook (default: 2048)", type=int, metavar="MB"),
    argument("--jobs", "notebooks at once (default: one a core)", type=int, metavar="N"),
    argument(
        "--versions", "which to mark against (default: as most have)", choices=["own", "public"]
    ),
    argument("--provide", "a file or folder that notebooks need", type=path, action="append"),
    flag("--rerun", "run even the notebooks that have not changed since last time"),
)
def grade(notebook: Path, submissions: Path, **options: Any) -> None:
    """Mark a class's notebooks. This runs their code, and is not a sandbox."""
    from cardkit.teaching.marking.grade import grade

    given = {name: value for name, value in options.items() if value is not None}
    print(*grade(notebook, submissions, **given), sep="\n")


@command(
    argument("names", "cards, easy, medium, hard, log, rules or a game (default: all)", nargs="*"),
    argument("--to", "where to write (default: handouts)", type=path, default=Path("handouts")),
)
def handout(names: list[str], to: Path) -> None:
    """Make pages to print for a class with real cards."""
    from cardkit.teaching import handouts

    for made in handouts.write(names, to):
        print("wrote", made)
    print("Open them in a browser, and print.")


@command(
    argument("folder", "the folder of your course (default: cardkit's own)", nargs="?", type=path),
    argument("--to", "where to write (default: site)", type=path, default=Path("site")),
    argument("--title", "the course's name on its pages"),
    argument("--url", "the address that the site will have, for the Colab notebooks"),
    argument("--pyodide", "bundle this Pyodide, to need no network", type=path, metavar="FOLDER"),
    flag("--solutions", "publish the worked solutions too"),
)
def site(folder: Path | None, to: Path, **options: Any) -> None:
    """Build a web site on which students read and run the course with nothing to install."""
    if not all(map(find_spec, ["jupyterlite_pyodide_kernel", "latex2mathml", "ziamath"])):
        raise CardkitError(
            "Building a site needs the extra called site. Install cardkit again with [site] after "
            'its name or path, as in: pip install ".[site]"'
        )
    from cardkit.site.building import build_site

    build_site(folder, to, **options)


@command(
    argument("--host", "the address to listen on (default: 127.0.0.1, for a proxy)"),
    argument("--port", "default: 8700", type=int),
    argument("--prefix", "the path that a proxy passes on, such as /class", default=""),
)
def relay(host: str | None, port: int | None, prefix: str) -> None:
    """Pass messages between teachers' rooms and their students. Its key is in CARDKIT_RELAY_KEY."""
    from cardkit.room.relay import serve

    if len(key := os.environ.get("CARDKIT_RELAY_KEY", "")) < 16:
        raise CardkitError(
            "Set CARDKIT_RELAY_KEY to a key of 16 characters or more, and give that to your "
            f"teachers. For instance: {secrets.token_urlsafe(18)}"
        )
    hub = urlsplit(os.environ.get("JUPYTERHUB_SERVICE_URL", ""))
    host, port = host or hub.hostname or "127.0.0.1", (hub.port or 8700) if port is None else port
    serve(host, port, key, prefix or os.environ.get("JUPYTERHUB_SERVICE_PREFIX", ""))


def report(notebook: Path, faults: Sequence[str]) -> int:
    print("FAILED" if faults else "ok    ", notebook, flush=True)
    for fault in faults:
        print("       " + fault.replace("\n", "\n         "))
    return len(faults)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="cardkit", description="Card games for teaching. Start with: cardkit lab"
    )
    top.add_argument("--version", action="version", version=f"cardkit {version('cardkit')}")
    commands = top.add_subparsers(dest="command", metavar="COMMAND")
    for name, (function, arguments) in COMMANDS.items():
        about = function.__doc__
        one = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        for spelling, how in arguments:
            one.add_argument(spelling, **how)
    return top


def split_for_jupyter(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """The words after `lab`: ours, and Jupyter's.

    >>> split_for_jupyter(["--port", "9000", "--no-browser", "mine", "--solutions"])
    (['mine', '--solutions'], ['--port', '9000', '--no-browser'])
    """
    ours, theirs, value_next = [], [], False
    for word in words:
        if word in ("--solutions", "-h", "--help") or not (word.startswith("-") or value_next):
            ours.append(word)
            value_next = False
        else:
            theirs.append(word)
            value_next = word.startswith("-") and "=" not in word and word not in JUPYTER_SWITCHES
    return ours, theirs


def main(words: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if words is None else words)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # not every terminal can print a suit
    try:
        if words and not words[0].startswith("-") and words[0] not in COMMANDS:
            raise unknown("command", words[0], COMMANDS)
        options: dict[str, Any] = {}
        if words[:1] == ["lab"]:
            words[1:], options["flags"] = split_for_jupyter(words[1:])
        options |= vars(parser().parse_args(words or ["--help"]))
        return COMMANDS[options.pop("command")][0](**options) or 0
    except CardkitError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
