"""Settings for the examples in the docs and docstrings."""

import pytest

pytest_plugins = ["tests.installed", "tests.prose_plugin"]
collect_ignore = ["docs/jupyterhub_config.py"]  # only JupyterHub can load it


@pytest.fixture(autouse=True)
def examples_run_in_a_scratch_folder(request):
    if isinstance(request.node, pytest.DoctestItem):
        import cardkit

        request.getfixturevalue("doctest_namespace")["cardkit"] = cardkit
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
