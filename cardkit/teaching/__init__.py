"""Self-checking exercises, and the tools that build, hand out and mark them.

Checking an answer   checker      the `check` object of a notebook; start here
                     questions    the kinds of question, each with its judge from judges
                     values       when two answers are equal
                     feedback     what a check shows
                     turns        the same checks in a lesson, as `your_turn`
Writing a lesson     new          starts one
                     worksheet    reads a solutions notebook, using statements and notebooks
                     build        makes the students' copy
                     verify       runs a course, with the probes in figures
Studying alone       lab, course  a copy of the course, progress, and fresh notebooks
Running a class      assign       a version for each student
                     marking/     from submissions to marks and feedback; marks reads them back
                     roster       students and their ids, from the tables that sheets reads
                     gradebook    fills a column of an export
                     handouts     pages for real cards; printing makes every page
"""

from cardkit.teaching.checker import Checker
from cardkit.teaching.course import fresh, progress
from cardkit.teaching.lab import copy_course
from cardkit.teaching.marks import read_marks
from cardkit.teaching.turns import your_turn

__all__ = ["Checker", "copy_course", "fresh", "progress", "read_marks", "your_turn"]
