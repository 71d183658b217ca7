"""Small notebooks for the tests, and a way to run them without a kernel."""

from cardkit.teaching import notebooks
from cardkit.teaching.authoring import build
from cardkit.teaching.authoring.worksheet import Worksheet
from cardkit.teaching.checks import checker

SETUP = "from cardkit.teaching import Checker\n\ncheck = Checker()"


def solved(code):
    return f"### BEGIN SOLUTION\n{code}\n### END SOLUTION"


def notebook(*sources):
    """A cell that starts with "md:" is text. A pair is (tag, source)."""
    cells = []
    for number, source in enumerate(sources):
        tag, source = source if isinstance(source, tuple) else (None, source)
        kind = "markdown" if source.startswith("md:") else "code"
        metadata = {"tags": [tag]} if tag else {}
        cells.append(notebooks.new_cell(kind, source.removeprefix("md:"), f"c{number}", metadata))
    return notebooks.new_notebook(cells)


def sheet(*sources):
    return Worksheet(notebook(SETUP, *sources), "quiz.ipynb")


def saved(folder, *sources, part="solutions"):
    path = folder / part / "quiz.ipynb"
    notebooks.write(path, notebook(SETUP, *sources))
    return path


def run(copy):
    names = {}
    for cell in copy["cells"]:
        if cell["cell_type"] == "code":
            checker.run(cell["source"], names)
    return names


def visible(copy):
    return "\n".join(build.SEAL.sub("", c["source"]) for c in copy["cells"])


def sealed(copy):
    (loader,) = (cell for cell in copy["cells"] if cell["id"] == "cardkit-checks")
    return checker.unseal(loader["source"].split('"')[1])


SQUARE = (
    'md:What is <span data-vary="n">7</span> squared? '
    '(Not <span data-vary="n / 2:.1f">3.5</span>.)',
    "n = check.vary(7, 8, 9)\n" + solved("square = n * n"),
    'check.number("square", n**2, mistakes={"That doubles it.": 2 * n}, hints=["Multiply."])',
    ("solution", "md:Multiply the number by itself, and there it is."),
)
