import sys
from contextlib import suppress
from pathlib import Path
from threading import Event

import psutil
import pytest

from cardkit.errors import CardkitError
from cardkit.teaching.marking.watchdog import Job, Limits, run

CHECKS = {"a": 'check.number("a", 2)', "f": 'check.function("f", abs, [-3])'}
F = "def f(x):\n    return abs(x)"
SHORT = Limits(seconds=0.5)  # of processor time, so a busy machine changes nothing


def marked(*cells, limits=Limits(), checks=CHECKS, files=None):  # noqa: B008
    outcomes, notes = run(
        Job(dict(enumerate(cells, 1)), checks, None, files or {}), limits, Event()
    )
    return [outcome.status for outcome in outcomes.values()], " ".join(notes)


@pytest.mark.parametrize(
    ("trouble", "limits", "said"),
    [
        ("while True:\n    try: print('x' * 999)\n    except: pass", SHORT, "ran for over 0.5 s"),
        ("import time; time.sleep(1e6)", SHORT, "ran for over 0.5 s"),
        ("import os; os._exit(0)", Limits(), "crashed Python"),
        ("big = b'x' * 300_000_000", Limits(megabytes=200), "needed over 200 MB of memory"),
    ],
)
def test_a_statement_that_must_be_stopped_costs_only_the_rest_of_its_cell(trouble, limits, said):
    assert marked(f"{F}\n{trouble}\na = 2", limits=limits) == (
        ["stopped", "right"],
        f"Cell 1 {said}.",
    )


def test_an_answer_that_never_returns_costs_only_its_question():
    cells = "def f(x):\n    while True: pass", 'check("f")', "a = 2"
    assert marked(*cells, limits=SHORT) == (["right", "stopped"], "Trying `f` ran for over 0.5 s.")


def test_mishaps_elsewhere_cost_nothing_and_are_reported():
    statuses, notes = marked(
        "input('Name?')",
        "this is no Python",
        "print('x' * 2_000_000)",
        "exit()",
        "raise KeyboardInterrupt",
        "%matplotlib inline\n%pip --version\nimport asyncio\nawait asyncio.sleep(0)\ndisplay(1)",
        "%%time\na = int(open('two.txt').read())",
        F,
        "a = ...",
        "check = None",
        files={"two.txt": b"2", "random.py": b"1/0"},
    )
    assert statuses == ["right", "right"]
    for said in "1 stopped with `EOFError: Nobody", "2 stopped with `Syntax", "3 printed a flood":
        assert f"Cell {said}" in notes
    assert notes.count("Cell") == 5


def test_cells_in_the_wrong_order():
    cells = "a = c", "f = g", "c = b + 1", "def f(x): return g(x)", 'check("f")', "b = 1"
    statuses, notes = marked(*cells, "from builtins import abs as g")
    assert statuses == ["right", "right"]
    assert notes == "Some cells ran only after cells further down had run."


def test_an_answer_counts_as_it_stood_at_its_check_if_its_name_is_used_again():
    f = "k = 1\ndef f(x): return abs(x) * k"
    cells = 'a = 2\ncheck("a")\na = 3', f, 'check("f")', "k = 5"
    said = "The name `a` was used again after its check, for another value."
    assert marked(*cells) == (["right", "right"], said)
    assert marked("a = 2", "a = 3", 'check("a")', F) == (["wrong", "right"], "")
    assert marked("a = 3", 'check("a")', "a = 2", F) == (["right", "right"], "")


def test_the_values_that_cells_showed_can_be_used():
    assert marked("1 + 1", "abs", "7;", "a, f = __, Out[2]") == (["right", "right"], "")


def test_a_function_is_blank_only_if_calling_it_shows_so():
    stub = "def f(x):\n    if x:\n        return {}\n    return ..."
    assert marked("a = 2", stub.format("abs(x)"), "def f(x):\n    return ...")[0][1] == "right"
    assert marked("a = 2", stub.format("x"))[0][1] == "wrong"
    assert marked("a = 2", stub.format("..."))[0][1] == "blank"


def test_a_renamed_answer_and_a_faulty_check_are_told_apart():
    statuses, notes = marked("A = 2", F, checks=CHECKS | {"f": "1 / 0"})
    assert statuses == ["blank", "unchecked"]
    assert notes.startswith("No cell sets `a`. The check for `f` itself failed with `ZeroDiv")


def test_a_notebook_that_keeps_crashing_keeps_the_marks_it_had_earned(monkeypatch):
    monkeypatch.setattr("cardkit.teaching.marking.watchdog.MAX_STOPS", 2)
    statuses, notes = marked("a = 2", 'check("a")', *["import os; os._exit(1)"] * 3, F)
    assert statuses == ["right", "stopped"]
    assert "stopped too often" in notes


def test_memory_is_watched_while_a_statement_runs():
    hog = "import time\nif True:\n    big = b'x' * 300_000_000\n    time.sleep(1e6)"
    said = "Cell 1 needed over 200 MB of memory."
    assert marked(hog, "a = 2", F, limits=Limits(megabytes=200)) == (["right", "right"], said)


def test_nothing_is_left_behind():
    start = (
        "import os, subprocess, sys\n"
        "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'])\n"
        "a = f'{child.pid} {os.getcwd()}'"
    )
    outcomes, _ = run(Job({1: start}, {"a": 'check.written("a", [])'}), Limits(), Event())
    pid, folder = outcomes["a"].answer.split(" ", 1)
    assert sys.platform == "win32" or not Path(folder).exists()
    with suppress(psutil.NoSuchProcess):
        child = psutil.Process(int(pid))
        for _ in range(100):
            if child.status() != psutil.STATUS_ZOMBIE:
                Event().wait(0.1)
        assert child.status() == psutil.STATUS_ZOMBIE


def test_a_limit_too_low_for_any_notebook_is_the_instructors_to_fix():
    with pytest.raises(CardkitError, match="Raise --memory"):
        marked("a = 2", limits=Limits(megabytes=5))
