"""`cardkit new`: a lesson, its solutions and its notes, ready to edit."""

import re
from functools import partial
from pathlib import Path

from cardkit import files
from cardkit.errors import CardkitError, quoted, unknown
from cardkit.teaching import notebooks
from cardkit.teaching.authoring import build

STARTER = Path(__file__).with_name("starter")


def new_lesson(name: str, folder: Path, like: str | None = None) -> list[Path]:
    """Write a lesson's four files, from the starter or from a lesson of the course."""
    name = name.removesuffix(".ipynb")
    if not re.fullmatch(r"\w[\w-]{0,79}", name):
        raise CardkitError(
            f"{quoted(name)} cannot name a lesson. Use up to 80 letters, digits and hyphens, "
            "as in 17-dice."
        )
    lesson, exercises, solutions = (folder / part / f"{name}.ipynb" for part in notebooks.PARTS)
    notes = folder / "docs" / f"{name}.md"
    made = [lesson, solutions, exercises, notes]
    if taken := next((path for path in made if path.exists()), None):
        raise CardkitError(f"{taken} already exists, so nothing was written. Choose another name.")
    old, sources = _sources(like)
    title = re.sub("[-_]", " ", name).lstrip("0123456789 ").capitalize() or name

    def renamed(text: str) -> str:
        # A link to another part of the shipped course would lead nowhere in this folder.
        text = re.sub(r"!?\[([^\]]*)\]\((?!\w+:|#)([^)\s]+)\)", partial(_link, old, name), text)
        return text.replace("TITLE", title)

    for source, target in zip(sources[:2], (lesson, solutions), strict=True):
        notebook = notebooks.read(source)
        for cell in notebook["cells"]:
            if cell["cell_type"] == "markdown":
                cell["source"] = renamed(cell["source"])
        notebooks.write(target, notebook)
    files.write(notes, renamed(files.read_text(sources[2], notebooks.MAX_BYTES)))
    build.build(solutions)
    return made


def _link(old: str, new: str, link: re.Match[str]) -> str:
    target = Path(link[2].split("#")[0])
    if target.stem not in (old, "FILE"):
        return link[1]
    part = target.parent.name if target.suffix == ".ipynb" else "docs"
    return f"[{link[1]}]({f'../{part}/' if part else ''}{new}{target.suffix})"


def _sources(like: str | None) -> tuple[str, list[Path]]:
    if like is None:
        return "FILE", [STARTER / name for name in ("lesson.ipynb", "solutions.ipynb", "notes.md")]
    solved = build.notebooks_in(files.shipped("solutions"))
    lessons = [path.stem for path in solved if (files.shipped("notebooks") / path.name).exists()]
    wanted = Path(like).name.removesuffix(".ipynb").zfill(2)
    old = next((stem for stem in lessons if wanted in (stem, stem.split("-")[0])), None)
    if old is None:
        raise unknown("lesson", like, lessons)
    notes = sorted(files.shipped("docs").rglob(f"{old.split('-')[0]}*.md"))
    if not notes:
        notes = [STARTER / "notes.md"]
    both = [files.shipped(part) / f"{old}.ipynb" for part in ("notebooks", "solutions")]
    return old, [*both, notes[0]]
