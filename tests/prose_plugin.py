"""Adds to nbval's run of each notebook the tests of its quoted figures and of its blanks."""

from collections import defaultdict

import nbformat
import pytest
from nbval.plugin import IPyNbCell, IPyNbFile

from cardkit.teaching import notebooks
from cardkit.teaching.authoring import probes


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    # Under --lf, pytest empties the result of a file in which nothing failed.
    if isinstance(collector, IPyNbFile) and report.passed and report.result:
        notebook = notebooks.read(collector.path)
        code = [n for n, cell in enumerate(notebook["cells"]) if cell["cell_type"] == "code"]
        items = list(zip(code, report.result, strict=True))
        for count, (after, number, source) in enumerate(probes.for_notebook(notebook)):
            probe = IPyNbCell.from_parent(
                collector,
                name=f"Probe {count}",
                cell_num=number,
                cell=nbformat.v4.new_code_cell(source),
                options=defaultdict(bool),
            )
            items.append((after, probe))
        report.result = [item for _, item in sorted(items, key=lambda pair: pair[0])]
    return report
