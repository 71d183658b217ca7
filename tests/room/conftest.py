import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from cardkit.room import classroom
from cardkit.widgets.notebook_room import Classroom
from tests.room.phones import Phone


class SlowWorkers(ThreadPoolExecutor):
    """A test that forgets to wait for a job then fails everywhere, not just on a busy machine."""

    def submit(self, job, *arguments):
        def slowly():
            time.sleep(0.05)
            result = job(*arguments)
            time.sleep(0.05)
            return result

        return super().submit(slowly)


@pytest.fixture
def new_room(monkeypatch):
    """Makes this folder's room, as a new kernel would find it."""
    monkeypatch.setattr(classroom, "ThreadPoolExecutor", SlowWorkers)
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
