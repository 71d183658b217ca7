"""Keeping a notebook's predictions from one day to the next."""

import json
from pathlib import Path
from typing import Any

from cardkit import files
from cardkit.errors import CardkitError

FORMAT = 1
MAX_BYTES = 5_000_000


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
