"""Programs written for the first release still work, and what it stored still opens."""

import inspect
import json

import pytest

import cardkit
from cardkit.induction import Investigation, Rule
from cardkit.teaching import notebooks
from cardkit.teaching.authoring import verify
from tests.release import surface


def sample(name):
    return json.loads((surface.SAMPLES / f"{name}.json").read_bytes())


def breaks(then, now):
    """How a call that was right for the parameters `then` could go wrong `now`."""
    if then is None:
        return []
    if now is None:
        return ["cannot be called"]
    kinds = {name: kind for name, kind, _ in now}
    defaults = {name: default for name, _, default in now}
    found = []
    for place, (name, kind, default) in enumerate(then):
        if kind.startswith("VAR"):
            kept = kind in kinds.values()
        elif kind == "KEYWORD_ONLY":
            kept = name in kinds or "VAR_KEYWORD" in kinds.values()
        else:
            kept = [each[:2] for each in now[place : place + 1]] == [[name, kind]]
        if not kept or (default != "none" and defaults.get(name, default) != default):
            found.append(f"{name} has changed")
    old = {name for name, _, _ in then}
    for name, kind, default in now:
        if default == "none" and not kind.startswith("VAR") and name not in old:
            found.append(f"{name} is newly needed")
    return found


@pytest.mark.parametrize(
    "changed",
    [lambda a: 0, lambda b, a=1: 0, lambda a, b=2: 0, lambda a, *, b=1: 0, lambda a, b=1, *, c: 0],
)
def test_a_break_is_noticed(changed):
    assert breaks(surface.parameters(lambda a, b=1: 0), surface.parameters(changed))


def test_public_names_take_the_same_arguments():
    found = {}
    for name, then in sample("calls").items():
        # Games make their states with keywords that they inherit, and never name these fields.
        if name != "cardkit.engine.State":
            found[name] = breaks(then, surface.parameters(surface.find(name)))
    assert {name: faults for name, faults in found.items() if faults} == {}


def test_classes_widgets_and_results_have_what_the_manual_showed():
    values, faults = surface.values(), []
    for name, members in sample("members").items():
        thing = values[name] if name in values else surface.find(name)
        for member, then in members.items():
            if inspect.getattr_static(thing, member, ...) is ... and not hasattr(thing, member):
                faults.append(f"{name} has no {member}")
            elif then and (found := breaks(then, surface.parameters(getattr(thing, member)))):
                faults.append(f"{name}, {member}: {found}")
    assert faults == []


@pytest.mark.parametrize(("command", "then"), sample("flags").items())
def test_commands_take_the_same_flags(command, then):
    now = surface.flags()[command]
    assert [flag for flag in then if flag not in now] == []
    assert [flag for flag in now if flag[-1] and flag not in then] == []  # newly required


GAMES = pytest.mark.parametrize("game", sample("games").values(), ids=lambda game: str(game["how"]))


@GAMES
def test_a_saved_game_replays_to_the_same_hands_and_scores(game, tmp_path):
    (path := tmp_path / "game.json").write_text(json.dumps(game["saved"]), encoding="utf-8")
    assert surface.outcome(cardkit.load(path)) == game["outcome"]


@GAMES
def test_a_seed_gives_the_same_game_between_the_same_bots(game):
    assert surface.outcome(surface.played(*game["how"])) == game["outcome"]


def test_puzzle_codes_name_the_same_rules():
    then = sample("puzzles")
    assert {code: surface.verdicts(Rule.of(code)) for code in then} == then


def test_lab_records_open_whole():
    for text, evidence in sample("records").items():
        lab = Investigation.read(text)
        assert surface.evidence(lab) == evidence and lab.text() == text


@pytest.mark.parametrize("part", ["notebooks", "exercises"])
def test_a_released_notebook_runs_and_its_figures_hold(part, tmp_path):
    notebook = notebooks.read(surface.SAMPLES / f"{part}.json")
    assert verify.run_cells(notebook, tmp_path / "released.ipynb")[1] == []
