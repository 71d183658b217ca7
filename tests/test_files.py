import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardkit import CardkitError, files


def test_a_name_that_no_system_allows_is_explained(tmp_path):
    with pytest.raises(CardkitError, match="cannot name a file"):
        files.write(tmp_path / "a\0b", "text")
    with pytest.raises(CardkitError, match="cannot name a file"):
        files.read_text(tmp_path / "a\0b", 10)
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere, file names are always Unicode.")
def test_in_an_ascii_locale_text_is_utf8_and_a_foreign_name_is_explained(tmp_path):
    code = r"from cardkit.files import write; write('a', '\u2660'); write('\u674e/a', '')"
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=env, capture_output=True)
    assert (tmp_path / "a").read_bytes() == b"\xe2\x99\xa0"
    assert b"CardkitError: This system cannot name" in done.stderr


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_utf8_is_never_taken_for_anything_else(text):
    assert files.decoded(text.encode(), "a")[0] == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("name", ["Peña", "Zoë O’Neil", "Ærø", "Šarka €"])
def test_a_short_list_of_names_is_read_and_can_be_written_back(name, encoding):
    data = (text := f"ID,Name\n1,{name}\n").encode(encoding)
    read, found = files.decoded(data, "a")
    assert read == text and read.encode(found) == data
