"""How long "Run All" takes in each lesson, in JupyterLab under Chromium, with a new kernel."""

import time

from tests.browser.lab import running_lab
from tests.test_course import LESSONS

TARGET = 15


def main():
    with running_lab() as lab:
        lab.run("pass")  # loading JupyterLab is no part of it
        for path in LESSONS:
            lab.close_notebook()
            lab.command("docmanager:open", {"path": f"notebooks/{path.name}"})
            lab.wait_for_kernel()
            start = time.perf_counter()
            lab.run_all()
            print(f"{path.stem:36} {time.perf_counter() - start:5.1f} s (target {TARGET})")


if __name__ == "__main__":
    main()
