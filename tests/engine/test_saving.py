import json
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import cardkit
from cardkit import CardkitError, cards

SAMPLE = Path(__file__).parents[1] / "samples/game-v1.json"
TEXT = SAMPLE.read_text(encoding="utf-8")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def test_the_sample_of_version_1_opens():
    state = cardkit.load(SAMPLE)
    assert [verdict.right for verdict in state.evidence] == [True, True, False]
    assert state.face_up[2] == cards("JH 6S 5C")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_an_editor_may_save_it_again(path, encoding):
    text = json.dumps(json.loads(TEXT), indent=4, sort_keys=True).replace("\n", "\r\n")
    path.write_bytes(f"\r\n{text}\r\n".encode(encoding))
    assert cardkit.load(path) == cardkit.load(SAMPLE)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (TEXT[:200], "cut off"),
        (TEXT[:8], "cut off"),
        ("", "cut off"),
        (TEXT.replace('"seed": 1', '"seed": 2'), "edited"),
        (TEXT.replace("eleusis", "elusis"), "edited.*Did you mean 'eleusis'"),
        (TEXT.replace('"players"', '"people"'), "edited"),
        (TEXT.replace('"version": 1', '"version": 2'), "newer cardkit"),
        ('{"cells": []}', "not a saved game"),
        ("[" * 100_000, "not a saved game"),
        (" " * 5_000_001, "over the limit"),
    ],
    ids=range(10),
)
def test_a_bad_file_is_explained(path, text, says):
    path.write_text(text, encoding="utf-8")
    with pytest.raises(CardkitError, match=says):
        cardkit.load(path)


def test_a_missing_file_gets_the_nearest_name(path):
    path.write_text(TEXT, encoding="utf-8")
    with pytest.raises(CardkitError, match=r"Did you mean 'game\.json'"):
        cardkit.load(path.with_name("gane.json"))


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["moves", "options", "rule"]), inner)
    ),
    max_leaves=5,
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(key=st.sampled_from(sorted(json.loads(TEXT))), value=JSON)
def test_any_edit_is_explained_or_changes_nothing(path, key, value):
    path.write_text(json.dumps(json.loads(TEXT) | {key: value}), encoding="utf-8")
    if json.dumps(value) == json.dumps(json.loads(TEXT)[key]):
        assert cardkit.load(path) == cardkit.load(SAMPLE)
    else:
        with pytest.raises(CardkitError, match=r"edited|newer cardkit|not a saved game"):
            cardkit.load(path)


def test_saving_loses_nothing(path):
    state = cardkit.load(SAMPLE)
    later = state.play(state.moves()[0])
    for game in (state, state, later):
        cardkit.save(game, path)
    assert list(path.parent.iterdir()) == [path]
    cardkit.save(state, path)
    assert cardkit.load(path) == state
    assert cardkit.load(path.with_name("game.old-1.json")) == later


def test_a_full_disk_leaves_the_old_file(path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    state = cardkit.load(SAMPLE)
    cardkit.save(state, path)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(CardkitError, match="No space left"):
        cardkit.save(state.play(state.moves()[0]), path)
    assert list(path.parent.iterdir()) == [path]
    assert cardkit.load(path) == state


@pytest.mark.parametrize("seed", [2**80, "Zoë's deal"])
@pytest.mark.parametrize("dealer", [None, 0])
def test_a_match_and_one_hand_of_it_come_back(path, seed, dealer):
    match = cardkit.new_match("eleusis", 3, seed=seed, dealer=dealer, max_turns=2, rule="medium")
    for _ in range(3):
        match = match.play(match.moves()[0])
    for game in (match, match.hand):
        cardkit.save(game, path)
        assert cardkit.load(path) == game


@pytest.mark.parametrize(
    ("name", "scores"),
    [
        ("five-hundred", (200, 10, 200, 10)),  # 7 hearts, made with 9 tricks
        ("gingerbread", (0, 229, 132)),  # all 380 but a bluffed nine and a lost king
        ("match", (1, -2, 1)),  # Eleusis: 25 cards to 26, then a tie, and a third deal begun
    ],
)
def test_the_other_samples_of_version_1_open(name, scores):
    assert cardkit.load(SAMPLE.with_name(f"{name}-v1.json")).scores == scores
