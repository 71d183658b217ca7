import shutil
from pathlib import Path

import pytest

from cardkit import CardkitError
from cardkit.teaching.manifest import Manifest

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.mark.parametrize("kind", ["site", "marking"])
def test_the_first_releases_records_tell_ours_from_edited(kind, tmp_path):
    shutil.copy(SAMPLES / f"{kind}-manifest-1.json", tmp_path / "record.json")
    for text, ours in ("ours", True), ("edited", False), ("ours", True):
        (tmp_path / "a.html").write_text(text, encoding="utf-8")
        manifest = Manifest(tmp_path, "record.json")
        manifest.load(may_be_flat=kind == "marking")
        assert manifest.is_ours("a.html") == ours and not manifest.is_ours("b.html")
        manifest.save()


@pytest.mark.parametrize("text", ["{}", '{"format": 1}'])
def test_a_sites_record_that_lists_no_files_is_damaged(text, tmp_path):
    (tmp_path / "record.json").write_text(text, encoding="utf-8")
    with pytest.raises(CardkitError, match="damaged"):
        Manifest(tmp_path, "record.json").load()
