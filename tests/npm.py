"""Packages from npm that the browser tests need, kept in a cache folder between runs."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

CACHE = Path(__file__).parents[1] / ".npm_cache"


def cannot_run(why):
    """Skip the test; or fail it, in CI."""
    (pytest.fail if os.environ.get("CARDKIT_NEEDS_BROWSER") else pytest.skip)(why)


def package(name, version):
    """The folder of an npm package, which is installed if need be."""
    prefix = CACHE / f"{name}-{version}"
    if not (prefix / "package-lock.json").exists():
        if not (npm := shutil.which("npm")):
            cannot_run(f"This test needs {name} from npm. Install Node.js, which brings npm.")
        flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--silent", f"--prefix={prefix}"]
        subprocess.run([npm, "install", *flags, f"{name}@{version}"], check=True)
    return prefix / "node_modules" / name
