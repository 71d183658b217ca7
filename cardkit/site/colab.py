"""Notebooks that install cardkit themselves, for Colab or any other Jupyter."""

import re
from pathlib import PurePosixPath
from urllib.parse import urljoin

from cardkit.site.wheels import LESSONS_NEED
from cardkit.teaching.notebooks import Notebook, new_cell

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


def standing_alone(
    notebook: Notebook, name: str, wheel: str, url: str, pages: set[str]
) -> Notebook:
    """A notebook that needs no neighbors: its links lead to the site, if its `url` is known."""

    def link(found: re.Match[str]) -> str:
        target = urljoin(name, found[2])
        if not url or target not in pages:
            return found[1]
        return f"[{found[1]}]({url}{PurePosixPath(target).with_suffix('.html')}{found[3]})"

    local = re.compile(r"(?<!!)\[([^\]]*)\]\((?!\w+:)([^)#\s]+\.(?:md|ipynb))([^)\s]*)\)")
    cells = [
        cell | {"source": local.sub(link, cell["source"])} if cell["cell_type"] != "code" else cell
        for cell in notebook["cells"]
    ]
    source = INSTALL.format(wheel=url + wheel, needs=list(LESSONS_NEED))
    return notebook | {"cells": [new_cell("code", source, "cardkit-install"), *cells]}
