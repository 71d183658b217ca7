"""Real nbgrader, in an environment of its own: it would add its extensions to our JupyterLab."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing
from functools import cache

from uv import find_uv_bin

from cardkit.teaching import notebooks
from cardkit.teaching.authoring import build
from cardkit.teaching.checks import checker
from tests.installed import ROOT, output_of

SOLUTIONS = ROOT / "solutions" / "01-guess-my-rule.ipynb"
SCORES = """
    SELECT a.student_id, SUM(g.auto_score) FROM grade g
    JOIN submitted_notebook n ON g.notebook_id = n.id
    JOIN submitted_assignment a ON n.assignment_id = a.id GROUP BY a.student_id
"""


@cache
def pasted(name, solution):
    return checker.run(solution, {})[name]


def submission(sheet, student=None, skipped=()):
    """cardkit's copy with all but some questions answered, and the points that it should get."""
    copy, version = build.students_copy(sheet, student), sheet.version(student)
    cells, points = {cell["id"]: cell for cell in copy["cells"]}, 0
    for place, (name, exercise) in enumerate(version.exercises.items()):
        if place in skipped:
            continue
        cell = cells[version.cells[exercise.answer_cell]["id"]]
        if exercise.by_hand:
            cell["source"] += f"\n{name} = {pasted(name, exercise.solution)!r}"
        else:
            # Worked out apart, so that the notebook gains no name that a student would lack.
            cell["source"] += f"\nexec({exercise.solution!r}, _ := {{}})\n{name} = _[{name!r}]"
            points += exercise.points
    return copy, points


class Course:
    def __init__(self, home):
        self.home, uv = home, find_uv_bin()
        locked = ["--frozen", "--no-dev", "--group", "nbgrader", "--no-hashes", "--no-emit-project"]
        output_of(uv, "export", *locked, "--output-file", home / "locked.txt", cwd=ROOT)
        output_of(uv, "venv", "--python", sys.executable, "env", cwd=home)
        output_of(uv, "pip", "install", "--python", "env", "-r", "locked.txt", cwd=home)
        patience = "c.Execute.timeout = c.Execute.startup_timeout = 600"  # for a busy machine
        (home / "nbgrader_config.py").write_text(patience, encoding="utf-8")
        self.scripts = home / "env" / ("Scripts" if os.name == "nt" else "bin")
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "JUPYTER"))}
        self.env |= {f"JUPYTER_{part}_DIR": str(home / part) for part in ("CONFIG", "DATA")}
        self.env |= {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1", "OPENBLAS_NUM_THREADS": "1"}
        self.env["PATH"] = f"{self.scripts}{os.pathsep}{os.environ['PATH']}"

    def nbgrader(self, *words):
        return output_of(self.scripts / "nbgrader", *words, cwd=self.home, env=self.env)

    def release(self):
        """nbgrader's own blank copy of the shipped solutions."""
        (self.home / "source/week").mkdir(parents=True)
        shutil.copy(SOLUTIONS, self.home / "source/week")
        self.nbgrader("generate_assignment", "week")
        return notebooks.read(self.home / "release/week" / SOLUTIONS.name)

    def submit(self, student, notebook):
        notebooks.write(self.home / "submitted" / student / "week" / SOLUTIONS.name, notebook)

    def scores(self):
        with closing(sqlite3.connect(self.home / "gradebook.db")) as book:
            return dict(book.execute(SCORES))
