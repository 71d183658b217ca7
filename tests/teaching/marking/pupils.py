"""A small lesson, and students who answer it."""

import csv
import re
import zipfile
from copy import deepcopy

from cardkit.teaching import notebooks
from cardkit.teaching.authoring import build
from tests.teaching.examples import sheet, solved

LESSON = (
    'md:## 1. A square\n\nWhat is <span data-vary="n">7</span> squared?',
    "n = check.vary(range(7, 100_000))\n" + solved("square = n * n"),
    'check.number("square", n**2, mistakes={"That doubles it.": 2 * n}, points=2)',
    "md:## 2. A function\n\nA court card is worth 10, and any other its rank.",
    "def worth(rank):\n    ### BEGIN SOLUTION\n    return min(rank, 10)\n    ### END SOLUTION",
    'check.function("worth", lambda rank: min(rank, 10), [1, 5, 11], points=3)\n'
    "### BEGIN HIDDEN TESTS\n"
    'check.function("worth", lambda rank: min(rank, 10), [13])\n'
    "### END HIDDEN TESTS",
    "md:## 3. A secret\n\nWhat is one more than `given`?",
    ("sealed", "_secret = check.vary(range(1, 100_000))\ngiven = _secret - 1"),
    solved("secret = given + 1"),
    'check.number("secret", _secret)',
    "md:## 4. In words\n\nWhy might a rule that fits still be wrong?",
    solved('why = "Other rules fit the same plays."'),
    'check.written("why", rubric=["says that other rules fit"], points=4)',
)
QUIZ = sheet(*LESSON)
RIGHT = {"square": "n * n", "worth": "min(rank, 10)", "secret": "given + 1"}


def answered(copy, **answers):
    """A students' copy with these answers typed in place of its blanks."""
    copy = deepcopy(copy)
    for name, answer in answers.items():
        blank = rf'({name} = |def {name}.*\n +return )("?\.\.\.|r?"""\n\.\.\.\n""").*'
        (cell,) = (cell for cell in copy["cells"] if re.search(blank, cell["source"]))
        found = re.search(blank, cell["source"])
        cell["source"] = cell["source"].replace(found[0], found[1] + answer)
    return copy


def work(student=None, **answers):
    """The text of a notebook that is right, but for these answers."""
    return notebooks.dumps(answered(build.students_copy(QUIZ, student), **RIGHT | answers))


def zipped(path, entries):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return path


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
