import os
from contextlib import ExitStack

import pytest

from tests.browser.lab import NoChromium, running_lab


# For the package, not the session: Playwright's event loop must end before nbval's tests begin.
@pytest.fixture(scope="package")
def shared_lab():
    with ExitStack() as stack:
        try:
            yield stack.enter_context(running_lab())
        except NoChromium as missing:
            (pytest.fail if os.environ.get("CARDKIT_NEEDS_BROWSER") else pytest.skip)(str(missing))


@pytest.fixture
def lab(shared_lab):
    shared_lab.requests_elsewhere.clear()
    yield shared_lab
    assert shared_lab.requests_elsewhere == []
