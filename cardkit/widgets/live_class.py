"""`classroom`: this notebook's room. Its code loads only where there can be one."""

import sys
from pathlib import Path
from typing import Any

from cardkit.errors import CardkitError
from cardkit.widgets import cells

NEEDS_JUPYTER = "The live class needs cardkit installed on a computer. The lesson works without it."
_rooms: dict[Path, Any] = {}


def classroom() -> Any:
    """This notebook's room, which shows as a panel. Nothing listens until it is opened.

    If the kernel stopped while the room was open, it opens again just as it was.

    >>> room = classroom()
    >>> room.is_open, room.students
    (False, {})
    """
    if sys.platform == "emscripten":
        return NoRoom()
    from cardkit.widgets.notebook_room import Classroom

    path = Path("saved", "class", f"{cells.notebook_name()}.sqlite").absolute()
    if path not in _rooms:
        _rooms[path] = room = Classroom(path)
        if room.was_cut_short and not cells.is_batch():
            room.open()
    return _rooms[path]


class NoRoom:
    """In a browser's own Python, which has no threads and no ports."""

    is_open = False

    def open(self, *arguments: object, **keywords: object) -> None:
        raise CardkitError(NEEDS_JUPYTER)

    def sent(self, widget: object) -> None:
        return None

    def __repr__(self) -> str:
        return NEEDS_JUPYTER
