"""Settings for all the tests, the examples in the docs and the notebooks included."""

import secrets
from random import Random

import pytest

pytest_plugins = ["tests.installed", "tests.prose_plugin"]
collect_ignore = [
    "docs/jupyterhub_config.py",
    "docs/relay_service.py",
]  # for JupyterHub to load


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    """Games are saved in the working folder, which must not be the checkout."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def same_luck_every_time(request, monkeypatch):
    """A game with no seed gets a fresh one, but no test may pass or fail by luck."""
    monkeypatch.setattr(secrets, "randbelow", Random(request.node.name).randrange)


@pytest.fixture(autouse=True)
def examples_have_cardkit(request):
    if isinstance(request.node, pytest.DoctestItem):
        import cardkit

        request.getfixturevalue("doctest_namespace")["cardkit"] = cardkit


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Under `--dist loadgroup`, a file stays on one worker, and so do the browser tests."""
    for item in items:
        browser = item.path.parent.name == "browser"
        item.add_marker(
            pytest.mark.xdist_group("browser" if browser else item.nodeid.split("::")[0])
        )
