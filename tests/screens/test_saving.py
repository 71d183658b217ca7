import errno
import os
import re
from pathlib import Path
from urllib.parse import unquote

import pytest

import cardkit
from cardkit import cards


class Table:
    def __init__(self):
        hands = ["AS", "2H"]
        start = {"rule": "alternate-colors", "starter": "10D", "hands": hands, "seed": 1}
        self.widget = cardkit.play("eleusis", seats=["person", "person", "person"], **start)

    def lay(self, card):
        self.widget.act("move", card)
        self.widget.act("uncover")

    def line(self):
        return self.widget.state.line


class Lab:
    def __init__(self):
        self.widget = cardkit.discover("alternate-colors", starter="10D")

    def lay(self, card):
        self.widget.act("card", card)

    def line(self):
        return self.widget.line


@pytest.fixture(params=[Table, Lab])
def sit(request):
    return request.param


def resumed(sit):
    again = sit()
    again.widget.act("resume", "yes")
    return again.line()


def fill_disk(patch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    patch.setattr(os, "fsync", fail)


def test_a_disk_that_fills_keeps_the_last_save_and_a_rerun_has_the_later_moves(sit, monkeypatch):
    game = sit()
    game.lay("AS")
    (path,) = Path("saved").iterdir()
    before = path.read_bytes()
    fill_disk(monkeypatch)
    game.lay("2H")
    assert re.search('role="alert">[^<]*not being saved[^<]*No space left', game.widget.html)
    assert [each.read_bytes() for each in Path("saved").iterdir()] == [before]
    assert resumed(sit) == cards("10D AS 2H")


def test_saving_starts_again_when_there_is_room(sit, monkeypatch):
    game = sit()
    with monkeypatch.context() as patch:
        fill_disk(patch)
        game.lay("AS")
    game.lay("2H")
    assert "not being saved" not in game.widget.html
    assert resumed(sit) == cards("10D AS 2H")


def test_the_download_resumes_in_another_folder(sit, monkeypatch):
    game = sit()
    with monkeypatch.context() as patch:
        fill_disk(patch)
        game.lay("AS")
        game.lay("2H")
    text, name = re.search(r'href="data:.*?,(.*?)" download="(.*?)"', game.widget.html).groups()
    Path("elsewhere/saved").mkdir(parents=True)
    Path("elsewhere/saved", name).write_text(unquote(text), encoding="utf-8")
    monkeypatch.chdir("elsewhere")
    assert resumed(sit) == cards("10D AS 2H")
