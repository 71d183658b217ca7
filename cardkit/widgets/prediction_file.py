"""Keeping a notebook's predictions from one day to the next."""

import json
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

from cardkit import files
from cardkit.errors import CardkitError
from cardkit.widgets.panel import someone_is_here

FORMAT = 1
MAX_BYTES = 5_000_000


def of_this_notebook() -> Path | None:
    """The file for the running notebook. None unless a person is running it."""
    if not someone_is_here():
        return None
    names = getattr(get_ipython(), "user_ns", {})
    # JupyterLite does not tell a kernel its notebook's name, so there a folder shares one file.
    notebook = names.get("__session__") or names.get("__vsc_ipynb_file__") or "all"
    return files.predictions_of(Path(Path(notebook).name).absolute())


def read(path: Path) -> dict[str, Any]:
    """What was answered to each question."""
    if not path.exists():
        return {}
    text = files.read_text(path, MAX_BYTES)
    try:
        saved = json.loads(text)
        if saved["format"] <= FORMAT:
            return dict(saved["answers"])
    except (ValueError, TypeError, KeyError, RecursionError):
        raise CardkitError(f"{path} is damaged. Move or delete it.") from None
    raise CardkitError(f"A newer cardkit wrote {path}. Upgrade cardkit to use it.")


def write(path: Path, question: str, answer: Any) -> None:
    """Change one answer, and leave the others: their cells may not have been run today."""
    saved = {"format": FORMAT, "answers": read(path) | {question: answer}}
    files.write(path, json.dumps(saved, indent=1))
