"""The fixture `installed`: cardkit's wheel, in a new environment outside the checkout."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from uv import find_uv_bin

ROOT = Path(__file__).parents[1]


def output_of(*command, cwd, env=None, status=0):
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=env,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


@dataclass
class Installed:
    wheel: Path
    scripts: Path
    env: dict

    def run(self, program, *words, cwd, status=0):
        """Run `cardkit` or `python` from the new environment. Gives all that it printed."""
        return output_of(self.scripts / program, *words, cwd=cwd, env=self.env, status=status)


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    home, uv = tmp_path_factory.mktemp("installed"), find_uv_bin()
    output_of(uv, "build", "--wheel", "--out-dir", home, cwd=ROOT)
    (wheel,) = home.glob("*.whl")
    # The locked versions are already in uv's cache. The wheel's own metadata says which it needs.
    locked = ["--frozen", "--no-dev", "--no-hashes", "--no-emit-project"]
    output_of(uv, "export", *locked, "--output-file", home / "locked.txt", cwd=ROOT)
    output_of(uv, "venv", "--python", sys.executable, "env", cwd=home)
    output_of(uv, "pip", "install", "--python", "env", "-c", "locked.txt", wheel, cwd=home)
    env = {
        k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "JUPYTER", "VIRTUAL"))
    }
    env |= {f"JUPYTER_{part}_DIR": str(home / part.lower()) for part in ("CONFIG", "DATA")}
    scripts = home / "env" / ("Scripts" if os.name == "nt" else "bin")
    return Installed(wheel, scripts, env | {"PYTHONUTF8": "1", "OPENBLAS_NUM_THREADS": "1"})
