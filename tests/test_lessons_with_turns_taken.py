"""nbval runs each lesson with its turns blank. Here they are right, and then wrong."""

import pytest

from cardkit.teaching import notebooks
from cardkit.teaching.authoring import verify
from tests.test_course import LESSONS


@pytest.mark.parametrize("way", ["right", "wrong"])
@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_runs_and_its_figures_hold(path, way):
    assert verify.run_cells(notebooks.read(path), path, way)[1] == []
