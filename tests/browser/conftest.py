from contextlib import ExitStack

import pytest

from tests.browser.lab import NoChromium, running_lab
from tests.npm import cannot_run


# For the package, not the session: Playwright's event loop must end before nbval's tests begin.
@pytest.fixture(scope="package")
def shared_lab():
    with ExitStack() as stack:
        try:
            yield stack.enter_context(running_lab())
        except NoChromium as missing:
            cannot_run(str(missing))


@pytest.fixture
def lab(shared_lab):
    shared_lab.requests_elsewhere.clear()
    yield shared_lab
    assert shared_lab.requests_elsewhere == []
