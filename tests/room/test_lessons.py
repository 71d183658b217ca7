"""The lessons that compute with a class's data: when nobody has answered, then one, then two."""

import re

import pytest

import cardkit
from cardkit.files import shipped
from cardkit.teaching import notebooks
from tests.room.phones import Phone
from tests.test_course import LESSONS


@pytest.fixture
def teach(room, monkeypatch):
    """Runs a lesson up to its class's cell, and sends a widget to two students who do nothing."""
    monkeypatch.setattr(cardkit, "classroom", lambda: room)

    def start(number, widget, prompt):
        (path,) = shipped("notebooks").glob(f"{number}-*.ipynb")
        code = [c["source"] for c in notebooks.read(path)["cells"] if c["cell_type"] == "code"]
        last, names = next(n for n, source in enumerate(code) if "room.sent(" in source), {}
        for source in code[:last]:
            exec(source, names)

        def title():
            exec(code[last], names)
            return names["plot"].ax.get_title().replace("\n", " ")

        activity = room.send(names[widget])
        phones = [Phone(room.url, name) for name in ("Ana", "Bo")]
        for phone in phones:
            phone.sees(prompt)
        assert title().startswith("A simulated class")
        return activity, title, *phones

    return start


def lay(phone, cards):
    for card in cards.split():
        phone.press("card", card)


def test_lesson_1_counts_a_case_once(teach):
    _, title, ana, bo = teach("01", "lab", "secret rule")
    lay(ana, "9S")
    assert title() == "This class tested 1 of the 2,704 cases"
    lay(bo, "9S 2H")
    assert title() == "This class tested 2 of the 2,704 cases"


def test_lesson_4_pools_the_deals(teach):
    activity, title, ana, bo = teach("04", "dealing", "Each deal of yours")
    ana.press("deal", 1)
    assert title().endswith(" of 1")
    bo.press("deal", 10)
    dealt = activity.results["Ana"] + activity.results["Bo"]
    assert title() == f"This class dealt 3-2-1 in {dealt.count('3-2-1')} of 11"


def test_lesson_9_leaves_out_the_dealers_opening(teach):
    _, title, ana, bo = teach("09", "lab", "secret rule")
    lay(ana, "4H 6H")
    assert title().startswith("A simulated class")
    for phone in ana, bo:
        phone.press("conjecture", typed="card.even")
    lay(ana, "8H 10H QH")
    assert title() == "This class: 100% of tests were positive"
    lay(bo, "3S")
    assert title() == "This class: 75% of tests were positive"


def test_lesson_14_takes_each_students_first_game(teach):
    activity, title, ana, bo = teach("14", "games", "Each deal of yours")
    ana.press("deal", 10)
    assert title().endswith(" of 1 would catch her alone")
    bo.press("deal", 1)
    # Two standard errors below 60 reds in 100 is 50.2%, and below 59 it is 49.2%.
    caught = sum(games[0] >= 60 for games in activity.results.values())
    assert title() == f"This class: {caught} of 2 would catch her alone"


def test_running_a_puzzles_cell_again_keeps_the_class_unless_the_secret_is_new(room):
    activity = room.send(cardkit.discover("1QC-MGF"))
    assert room.sent(cardkit.discover("1QC-MGF")) is activity
    easy = room.send(cardkit.discover("easy")).plan["code"]
    labs = (cardkit.discover("easy") for _ in range(50))
    assert room.sent(next(lab for lab in labs if str(lab.record.puzzle) != easy)) is None


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_plan_sends_widgets_that_its_lesson_has(path):
    code = "\n".join(cell["source"] for cell in notebooks.read(path)["cells"])
    notes = (shipped("docs") / "notes" / path.name).with_suffix(".md").read_text(encoding="utf-8")
    sent = re.findall(r"\*\*[Ss]end\*\* `(\w+)`", notes)
    assert sent and "room = cardkit.classroom()" in code
    assert set(sent) <= set(re.findall(r"(?m)^(\w+) = (?:predict|explore_deals|cardkit\.)", code))
