from pathlib import Path

import pytest

from cardkit.widgets.notebook_room import Classroom
from tests.room.phones import Phone


@pytest.fixture
def new_room():
    """Makes this folder's room, as a new kernel would find it."""
    made = []

    def make():
        made.append(Classroom(Path("saved/class/lesson.sqlite").absolute()))
        return made[-1]

    yield make
    for room in made:
        room.close()


@pytest.fixture
def room(new_room):
    room = new_room()
    room.open("127.0.0.1", 0)
    return room


@pytest.fixture
def phones(room):
    return [Phone(room.url, name) for name in ("Ana", "Bo", "Cy")]
