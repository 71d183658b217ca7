import tomllib

from cardkit.teaching import notebooks
from cardkit.teaching.authoring import build
from cardkit.teaching.authoring.worksheet import Worksheet
from tests.installed import ROOT
from tests.teaching.marking.nbgrader_course import SOLUTIONS, Course, submission


def test_nbgrader_gives_the_solution_full_marks_and_the_blank_none(tmp_path):
    course, sheet = Course(tmp_path), Worksheet.read(SOLUTIONS)
    course.submit("blank", course.release())
    course.submit("our-blank", build.students_copy(sheet))
    course.submit("solution", notebooks.read(SOLUTIONS))
    course.submit("our-solution", submission(sheet)[0])
    course.nbgrader("autograde", "week")
    full = sum(exercise.points for exercise in sheet.exercises.values() if not exercise.by_hand)
    assert full > 0
    assert course.scores() == {"solution": full, "blank": 0, "our-solution": full, "our-blank": 0}


def test_nbgrader_is_not_installed_with_cardkit():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    assert "nbgrader" not in str([project["project"], project["dependency-groups"]["dev"]])
