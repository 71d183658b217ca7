"""Settings for the examples in the docs and docstrings."""

import pytest

import cardkit

pytest_plugins = ["tests.prose_plugin"]


@pytest.fixture(autouse=True)
def examples_write_to_a_scratch_folder(request):
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))


@pytest.fixture(autouse=True, scope="session")
def examples_may_say_cardkit(doctest_namespace):
    doctest_namespace["cardkit"] = cardkit
