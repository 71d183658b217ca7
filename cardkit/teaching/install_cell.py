"""A first cell that installs cardkit from a course's site, for Colab or any other Jupyter."""

import re
from importlib.metadata import version

from cardkit.errors import CardkitError, quoted
from cardkit.teaching.notebooks import Cell, new_cell

# What a lesson can use. cardkit's other dependencies are for serving and marking.
LESSONS_NEED = (
    *("anywidget", "charset-normalizer", "ipywidgets", "matplotlib", "mistune"),
    *("numpy", "sympy", "tqdm"),
)
INSTALL_ID = "cardkit-install"
# Without --no-deps, pip would replace the IPython and the widgets that Colab itself runs on.
INSTALL = """\
# Run this cell first. It installs cardkit, if this computer lacks it.
import importlib.util
import os
import subprocess
import sys

if not importlib.util.find_spec("cardkit"):
    wheel = {wheel!r}
    if "://" not in wheel and not os.path.exists(wheel):
        raise FileNotFoundError(f"Upload {{wheel}} from the course's site, and run this again.")
    pip = [sys.executable, "-m", "pip", "install", "--quiet"]
    for wanted in {needs!r}, ["--no-deps", wheel]:
        done = subprocess.run(pip + wanted, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(done.stderr)
    importlib.invalidate_caches()"""


def install_cell(url: str) -> Cell:
    """With no address, the student uploads the wheel."""
    wheel = f"{url}cardkit-{version('cardkit')}-py3-none-any.whl"
    return new_cell("code", INSTALL.format(wheel=wheel, needs=list(LESSONS_NEED)), INSTALL_ID)


def site_address(url: str | None) -> str:
    if url is not None and not re.fullmatch(r"(?i)https?://[^\s?#/][^\s?#]*", url := url.strip()):
        raise CardkitError(
            f"{quoted(url)} is not a site's address, like https://example.org/cards."
        )
    return url.removesuffix("index.html").rstrip("/") + "/" if url else ""
