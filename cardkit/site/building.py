"""The steps from a course folder to a site."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import resources
from operator import call
from pathlib import Path
from tempfile import TemporaryDirectory

from pygments.formatters import HtmlFormatter

from cardkit import files
from cardkit.errors import CardkitError, listed
from cardkit.site import colab, front, live, publishing, reading_pages, wheels
from cardkit.teaching import course_copy, notebooks
from cardkit.teaching.authoring import build, verify
from cardkit.teaching.authoring.worksheet import Worksheet
from cardkit.teaching.install_cell import site_address
from cardkit.teaching.marking.assignment import Assignment

TITLE = "Rules, chance and induction with cards"


def build_site(
    folder: Path | None,
    to: Path,
    *,
    title: str | None = None,
    url: str | None = None,
    pyodide: Path | None = None,
    solutions: bool = False,
) -> None:
    """Build the whole site apart, and only then put it in `to`."""
    course, address = _course(folder), site_address(url)
    parts = ("notebooks", "exercises", "docs", *["solutions"] * solutions)
    if any(to.resolve().is_relative_to(course / part) for part in (*parts, "solutions")):
        raise CardkitError(f"{to} is part of the course itself. Choose another folder with --to.")
    publishing.make_room(to, ["index.html"])  # before the wait, for the commonest clash
    if pyodide and (lacking := sorted({*live.PRELOADED} - {*live.from_pyodide(pyodide)})):
        print(f"{pyodide} lacks {listed(lacking)}. Cells that need them will fail in the browser.")
    with TemporaryDirectory(prefix="cardkit-") as scratch:
        copy, draft = Path(scratch, "course"), Path(scratch, "site")
        _copy(course, copy, parts)
        # `fresh` takes its originals from the wheel, so the wheel holds this course and no other.
        wheel = wheels.cardkit_wheel(draft, copy)
        print("Building JupyterLite", flush=True)
        live.build_live(copy, wheel, draft / "live", pyodide)
        _write_pages(copy, draft, title or TITLE, wheel.name, address)
        publishing.publish(draft, to)
    print(f"The site is in {to}. Put that folder on any web host. To try it first, run")
    print(f'python -m http.server --bind 127.0.0.1 --directory "{to}"')


def _course(folder: Path | None) -> Path:
    if folder is None:
        folder = Path() if build.notebooks_in(Path("notebooks")) else course_copy.usual_folder()
        folder = folder if folder.exists() else files.shipped("")
    if not build.notebooks_in(folder / "notebooks"):
        raise CardkitError(
            f"There are no lessons in {folder / 'notebooks'}. Give the folder of your course, "
            "or start one with `cardkit new NAME`."
        )
    return folder.resolve()


def _copy(course: Path, copy: Path, parts: tuple[str, ...]) -> None:
    """The course as a student should first meet it, with no outputs and nobody's answers."""
    for part in parts:
        for name, path in course_copy.files_in(course / part).items():
            if path.suffix != ".ipynb":
                files.write(copy / part / name, files.read_bytes(path, notebooks.MAX_BYTES))
                continue
            if part == "solutions" and Assignment.of(path).withholds("feedback"):
                print(f"Leaving out {part}/{name}, which was assigned without feedback.")
                continue
            notebook = _unanswered(course, name) if part == "exercises" else notebooks.read(path)
            notebook["metadata"].pop("widgets", None)
            for cell in notebook["cells"]:
                if cell["cell_type"] == "code":
                    cell |= {"outputs": [], "execution_count": None}
            notebooks.write(copy / part / name, notebook)


def _unanswered(course: Path, name: str) -> notebooks.Notebook:
    if (solutions := course / "solutions" / name).exists():
        given = Assignment.of(solutions)
        feedback, hints = not given.withholds("feedback"), not given.withholds("hints")
        if not feedback:
            print(f"Leaving the checks out of exercises/{name}, which was assigned without them.")
        return build.students_copy(Worksheet.read(solutions), feedback=feedback, hints=hints)
    notebook = notebooks.read(path := course / "exercises" / name)
    if "cardkit" in notebook["metadata"] and build.holds_work(path):
        raise CardkitError(
            f"Someone has worked in {path}, and the site would show their answers. "
            "`cardkit fresh` makes it new and keeps that work."
        )
    return notebook


def _write_pages(course: Path, site: Path, title: str, wheel: str, url: str) -> None:
    sources, bodies = course_copy.files_in(course), {}
    for name, path in sources.items():
        if path.suffix == ".ipynb":
            alone = colab.standing_alone(notebooks.read(path), name, url, set(sources))
            notebooks.write(site / "colab" / name, alone)
            bodies[name] = partial(_notebook, name, path)
        elif path.suffix == ".md":
            bodies[name] = partial(reading_pages.prose, files.read_text(path, notebooks.MAX_BYTES))
        else:
            files.write(site / name, path.read_bytes())
    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        written = zip(bodies, pool.map(call, bodies.values()), strict=True)
        made = {name: reading_pages.page(name, html, set(sources)) for name, html in written}
    for name, page in made.items():
        files.write(site / reading_pages.address(name), reading_pages.framed(page, title))
    files.write(site / "index.html", front.front_page(title, made, wheel, url))
    files.write(site / "icon.svg", front.icon())
    styles = resources.files(__package__).joinpath("site.css").read_text(encoding="utf-8")
    colors = HtmlFormatter().get_style_defs(".highlight")  # type: ignore[no-untyped-call]
    files.write(site / "site.css", f"{colors}\n{styles}")
    files.write(site / "math.ttf", _font())
    files.write(site / ".nojekyll", "")  # or GitHub Pages drops files whose names start with _


def _font() -> bytes:
    """Without a font made for mathematics, a browser cannot stretch a bracket."""
    return resources.files("ziamath.fonts").joinpath("STIXTwoMath-Regular.ttf").read_bytes()


def _notebook(name: str, path: Path) -> str:
    notebook = notebooks.read(path)
    if not name.startswith("exercises/"):
        _run(notebook, name, path)
    return "\n".join(reading_pages.cells(notebook))


def _run(notebook: notebooks.Notebook, name: str, path: Path) -> None:
    print(f"Running {name}\n", end="", flush=True)  # in one piece, among threads
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":  # the figures in comments are for `cardkit check`
            cell["source"] = re.sub(r"(?s)<!--.*?-->", "", cell["source"])
    ran, failed = verify.run_cells(notebook, path)
    if failed:
        raise CardkitError(f"{failed[0]}\nThe site was not written. Put that right, and try again.")
    for cell in notebook["cells"]:
        if cell["id"] in ran:
            cell["outputs"] = ran[cell["id"]]["outputs"]
