"""Adds to nbval's run of each notebook the tests of its quoted figures and of its blanks."""

from collections import defaultdict

import nbformat
import pytest
from nbval.plugin import IPyNbCell, IPyNbFile

from cardkit.teaching import figures, notebooks


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if isinstance(collector, IPyNbFile) and report.passed:
        notebook = notebooks.read(collector.path)
        code = [n for n, cell in enumerate(notebook["cells"]) if cell["cell_type"] == "code"]
        items = list(zip(code, report.result, strict=True))
        for count, (after, number, source) in enumerate(figures.probes(notebook)):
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
