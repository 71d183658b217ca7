"""Notebook files as plain dictionaries, written to the same bytes on every machine."""

import json
import re
from hashlib import sha256
from typing import Any

from cardkit import files
from cardkit.errors import CardkitError

Cell = dict[str, Any]
Notebook = dict[str, Any]
MAX_BYTES = 50_000_000
PARTS = ("notebooks", "exercises", "solutions")  # the folders of a course
COMMENT = re.compile(r"\n?<!--(.*?)-->", re.DOTALL)  # in a text cell
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def read(path: files.FilePath) -> Notebook:
    """A notebook in which each cell has an id, metadata, and its source as one string."""
    text = files.read_text(path, MAX_BYTES)
    try:
        notebook = dict(json.loads(text))
        notebook["metadata"] = dict(notebook.get("metadata", {}))
        if not isinstance(about(notebook), dict):
            raise ValueError
        seen: set[str] = set()
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell["source"]).replace("\r\n", "\n")
            cell["metadata"] = dict(cell.get("metadata", {}))
            known = cell["cell_type"] in ("code", "markdown", "raw")
            if not known or not all(isinstance(tag, str) for tag in tags(cell)):
                raise ValueError
            if not isinstance(cell.get("id"), str) or cell["id"] in seen:
                cell["id"] = free_id(cell["source"], seen)
            seen.add(cell["id"])
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise CardkitError(
            f"{path} is not a notebook, or is cut off or damaged. Save it again from Jupyter, "
            "or get a new copy with `cardkit fresh`."
        ) from None
    return notebook


def free_id(text: str, taken: set[str]) -> str:
    """An id that depends only on some text and the ids before it."""
    while (text := sha256(text.encode(errors="replace")).hexdigest()[:8]) in taken:
        pass
    return text


def new_cell(kind: str, source: str, id: str, metadata: dict[str, Any] | None = None) -> Cell:
    cell: Cell = {"cell_type": kind, "id": id, "metadata": metadata or {}, "source": source}
    return cell | {"execution_count": None, "outputs": []} if kind == "code" else cell


def new_notebook(cells: list[Cell]) -> Notebook:
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def tags(cell: Cell) -> list[str]:
    return list(cell["metadata"].get("tags", ()))


def about(notebook: Notebook) -> dict[str, Any]:
    """What cardkit recorded in a students' copy. Empty for any other notebook."""
    recorded: dict[str, Any] = notebook["metadata"].get("cardkit", {})
    return recorded


def dumps(notebook: Notebook) -> str:
    """The text of a notebook's file, laid out as Jupyter saves it."""
    cells = [c | {"source": c["source"].splitlines(keepends=True)} for c in notebook["cells"]]
    whole = notebook | {"cells": cells, "nbformat_minor": 5}
    return json.dumps(whole, indent=1, sort_keys=True, ensure_ascii=False) + "\n"


def write(path: files.FilePath, notebook: Notebook) -> None:
    files.write(path, dumps(notebook).encode(errors="replace"))


def digest(notebook: Notebook) -> str:
    """A fingerprint of what is typed in a notebook. Running it leaves this alone."""
    typed = [cell["source"] for cell in notebook["cells"] if cell["source"].strip()]
    return sha256(json.dumps(typed).encode()).hexdigest()[:16]
