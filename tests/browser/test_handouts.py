"""The handouts, printed by Chromium."""

import math
import re

import pytest

from cardkit.induction import library
from cardkit.teaching import handouts

SPILLING = """[...document.querySelectorAll('article, main')]
    .filter(box => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
    .map(box => box.innerText.slice(0, 40))"""


@pytest.mark.parametrize("name", [*library.levels, "log", *handouts.games()])
def test_a_handout_fits_its_pages(lab, tmp_path, name):
    (path,) = handouts.write([name], tmp_path)
    pages = math.ceil(len(library.at(name)) / 8) if name in library.levels else 1
    with lab.browser.new_page() as page:
        page.set_content(path.read_text(encoding="utf-8"))
        page.emulate_media(media="print")
        assert page.evaluate(SPILLING) == []
        for paper in "A4", "Letter":
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == pages
