"""Self-checking exercises, and the tools that build, hand out and mark them.

checks/             judging an answer, in an exercise or in a lesson's "Your turn"
authoring/          writing a lesson, and making the students' copy
marking/            handing out and marking a class's work
course_copy         a student's own copy of the course, in JupyterLab
progress_report     how far they have come
fresh_copy          a notebook as it was at first
course_update       newer notebooks; carried_answers moves the student's answers into them
handouts            pages for real cards; printing makes every page that stands alone
install_cell        a first cell for Colab
notebooks           reading and writing notebook files
"""

from cardkit.teaching.checks.checker import Checker
from cardkit.teaching.checks.turns import your_turn
from cardkit.teaching.course_copy import copy_course
from cardkit.teaching.course_update import update
from cardkit.teaching.fresh_copy import fresh
from cardkit.teaching.marking.marks_file import read_marks
from cardkit.teaching.progress_report import progress

__all__ = ["Checker", "copy_course", "fresh", "progress", "read_marks", "update", "your_turn"]
