"""Notebooks that install cardkit themselves, for Colab or any other Jupyter."""

import re
from pathlib import PurePosixPath
from urllib.parse import urljoin

from cardkit.teaching.install_cell import install_cell
from cardkit.teaching.notebooks import Notebook


def standing_alone(notebook: Notebook, name: str, url: str, pages: set[str]) -> Notebook:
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
    return notebook | {"cells": [install_cell(url), *cells]}
