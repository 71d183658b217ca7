import pytest


@pytest.fixture(autouse=True)
def screens_save_to_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
