import re
from html import unescape

import pytest

from cardkit.cli import main
from cardkit.errors import CardkitError
from cardkit.induction import Puzzle, library
from cardkit.teaching import handouts


def made(folder, *names):
    return {path.stem: path.read_text(encoding="utf-8") for path in handouts.write(names, folder)}


@pytest.mark.parametrize("level", library.levels)
def test_each_rule_has_a_card_whose_code_opens_it(tmp_path, level):
    (page,) = made(tmp_path, level).values()
    cards = dict(re.findall(r"<footer><span>([^<]*)</span><span>code ([^<]*)", page))
    assert set(cards) == {entry.name for entry in library.at(level)}
    for name, code in cards.items():
        assert Puzzle.parse(code).rule.text == library[name].rule.text
        assert library[name].hints[-1] in unescape(page)


def test_the_command_makes_everything_by_default(tmp_path):
    assert main(["handout", "--to", str(tmp_path)]) == 0
    names = {path.stem for path in tmp_path.iterdir()}
    assert names >= {"hypothesis-log", "rules-eleusis", "secret-rules-hard"}
    rules = (tmp_path / "rules-eleusis.html").read_text(encoding="utf-8")
    assert "The dealer turns up" in rules
    assert "Rulings" in rules and "In Python" not in rules
    for page in tmp_path.glob("rules-*"):
        assert not re.search("<h2>(Options|A model)", page.read_text(encoding="utf-8"))


def test_a_game_of_ones_own_and_an_edited_handout(tmp_path):
    (page := tmp_path / "snap.md").write_bytes(
        b"# Snap\r\nShout <b>[it](x.md).\r\n## In Python\r\nx"
    )
    (tmp_path / "rules-snap.html").write_bytes(b"mine")
    assert "<p>Shout &lt;b&gt;it.</p>\n</main>" in made(tmp_path, str(page))["rules-snap"]
    assert (tmp_path / "rules-snap.old-1.html").read_bytes() == b"mine"


def test_an_unknown_name_writes_nothing(tmp_path):
    with pytest.raises(CardkitError, match="Did you mean 'eleusis'"):
        made(tmp_path, "log", "Elusis")
    assert not list(tmp_path.iterdir())
