import subprocess
import sys

from tests.installed import ROOT


def test_threads_get_what_one_thread_gets():
    """A room's workers share every memo with the teacher's cell. A new process has them empty."""
    command = [sys.executable, "-m", "tests.induction.threads"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=200)
    assert (done.stdout, done.stderr, done.returncode) == ("", "", 0)
