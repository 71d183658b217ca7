"""`cardkit grade` against `nbgrader autograde`, and on a class ten times the size.

python -m tests.benchmarks.marking [LARGE_CLASS]
"""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from cardkit.teaching import notebooks
from cardkit.teaching.authoring.worksheet import Worksheet
from tests.teaching.marking.nbgrader_course import SOLUTIONS, Course, submission
from tests.teaching.marking.pupils import table

CLASS = 30


def measured(label, command, course):
    """Seconds by the clock and on the processor, and the peak memory of the marker and in all."""
    start, before, own, whole = time.monotonic(), sum(os.times()[2:4]), 0, 0
    with (course.home / "log").open("wb") as log:
        process = psutil.Popen(command, cwd=course.home, env=course.env, stdout=log, stderr=log)
        while process.poll() is None:
            with suppress(psutil.Error):
                sizes = [p.memory_info().rss / 2**20 for p in (process, *process.children(True))]
                own, whole = max(own, sizes[0]), max(whole, sum(sizes))
            time.sleep(0.1)
    if process.returncode:
        raise subprocess.SubprocessError((course.home / "log").read_text(encoding="utf-8"))
    clock, cpu = time.monotonic() - start, sum(os.times()[2:4]) - before
    print(
        f"{label:28} {clock:6.1f} s, {cpu:6.1f} s of CPU, marker {own:4.0f} MB, "
        f"in all {whole:4.0f} MB, load {psutil.getloadavg()[0]:.1f}",
        flush=True,
    )
    return clock, cpu, own, whole


def main(large=300):
    sheet = Worksheet.read(SOLUTIONS)
    with TemporaryDirectory() as home:
        course = Course(Path(home))
        course.release()

        def cardkit(folder, size, assigned):
            expected = {}
            for number in range(size):
                id = f"s{number:03}"
                copy, expected[id] = submission(
                    sheet, id if assigned else None, range(number % 4, 99, 4)
                )
                copy["cells"][0]["source"] += f"\n# {id}"  # no two alike
                notebooks.write(course.home / folder / id / "week" / SOLUTIONS.name, copy)
            grade = [sys.executable, "-m", "cardkit.cli", "grade", SOLUTIONS, folder, "--jobs=2"]
            label = f"cardkit, {size} {'assigned' if assigned else 'public'}"
            figures = measured(label, [*grade, f"--to=marks-{folder}"], course)
            rows = table(course.home / f"marks-{folder}" / "marks.csv")
            assert {row["student"]: float(row["total"]) for row in rows} == expected
            return figures, expected

        # nbgrader has no versions, so the comparison is on the public one.
        ours, expected = cardkit("submitted", CLASS, assigned=False)
        course.nbgrader("autograde", "week", "--student=s000")  # so that its bytecode is compiled
        autograde = [course.scripts / "nbgrader", "autograde", "week", "--force"]
        theirs = measured(f"nbgrader, the same {CLASS}", autograde, course)
        print("The marks agree." if course.scores() == expected else "The marks DIFFER.")
        small, _ = cardkit("small", CLASS, assigned=True)
        big, _ = cardkit("large", large, assigned=True)
    for label, above, below in (
        ("cardkit / nbgrader (target 0.5)", ours, theirs),
        (f"{large} / {CLASS} (target {1.1 * large / CLASS:g}, level memory)", big, small),
    ):
        ratios = [a / b if b else float("nan") for a, b in zip(above, below, strict=True)]
        print("{}: clock {:.2f}, CPU {:.2f}, marker {:.2f}, in all {:.2f}".format(label, *ratios))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
