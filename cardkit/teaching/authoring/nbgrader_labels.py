"""A cell's `metadata.nbgrader`. cardkit writes and updates its own, and leaves an instructor's."""

import json
import re
from hashlib import sha256
from typing import Any

from cardkit.teaching.notebooks import Cell

Label = dict[str, Any]
SIGNATURE = "cardkit_label"  # a digest of the label that cardkit wrote, which any edit will spoil


def label(name: str, solution: bool, points: float | None) -> Label:
    return {
        "grade": points is not None,
        "grade_id": re.sub(r"[^a-zA-Z0-9_-]", lambda sign: f"-{ord(sign[0])}", name),
        "locked": not solution,
        "schema_version": 3,
        "solution": solution,
        "task": False,
    } | ({} if points is None else {"points": points})


def instructors(cell: Cell) -> Label:
    """The cell's label, unless cardkit wrote it."""
    found = cell["metadata"].get("nbgrader")
    if not isinstance(found, dict) or cell["metadata"].get(SIGNATURE) == _digest(found):
        return {}
    # The first release signed nothing.
    unsigned = [label(f"worked-{cell['id']}", True, points) for points in (None, 0)]
    return {} if found in unsigned else found


def put(cell: Cell, ours: Label | None) -> None:
    if instructors(cell) not in ({}, ours):
        return
    cell["metadata"].pop("nbgrader", None)
    cell["metadata"].pop(SIGNATURE, None)
    if ours:
        cell["metadata"] |= {"nbgrader": ours, SIGNATURE: _digest(ours)}


def _digest(found: Label) -> str:
    return sha256(json.dumps(found, sort_keys=True).encode()).hexdigest()[:8]
