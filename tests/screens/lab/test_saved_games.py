"""The saved games of the reverse game and the referee: any text resumes, or is refused."""

import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

import cardkit
from cardkit import CardkitError, files

GAMES = {"dealer": cardkit.be_dealer, "referee": lambda: cardkit.referee("alternate-colors")}
SAMPLES = {
    kind: (Path(__file__).parents[2] / "samples" / f"lab-{kind}-1.json").read_text(encoding="utf-8")
    for kind in GAMES
}
STEPS = [
    *(["play", "9H", True, ""], ["play", "2S", False, "KD"], ["line", "5S"], ["accept", "True"]),
    *(["reject", "card.red"], ["reject", "card.odd", "5S 9H", "2C", True]),
    *(["starter", "5S"], ["play", 1, "9H 2C"], ["guess", 0, "card.red"], ["spoken", 1, False]),
    *(["new line"], ["show"]),
]
ODD = ["", "joker", "9H 2C", "right", "<b>", "\ud800", "card.", -1, 2, 12, 10**30, 0.5, None]
VALUES = st.recursive(
    st.sampled_from([*ODD, *(part for step in STEPS for part in step)]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=4,
)


def changed(step, at, value):
    at %= len(step) + 1
    return [*step[:at], value, *step[at + 1 :]]


GOOD = st.sampled_from(STEPS)
ANY_STEP = GOOD | st.builds(changed, GOOD, st.integers(0, 5), VALUES) | VALUES
FIELDS = st.sampled_from(
    ["cardkit", "version", "rule", "starter", "puzzle", "teams", "turn", "steps"]
)
fuzz = settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture(params=GAMES)
def kind(request):
    return request.param


@pytest.fixture
def game(kind):
    return GAMES[kind]()


def resumes_or_is_refused(game, text):
    before = game.shared.saved_text()
    files.write(f"saved/{game.shared.kind}.1.json", text.encode(errors="replace"))
    game.act("drawer", "Saved games")
    game.act("reopen", "1")
    assert game.error is None
    if game.notice:
        assert "cannot be resumed" in game.notice and game.shared.saved_text() == before
    elif saved := game.shared.saved_text():
        assert game.still()
        game.shared.restore(saved)
        assert game.shared.saved_text() == saved


@fuzz
@given(steps=st.lists(ANY_STEP, max_size=2))
@example(steps=[["reject", "card.red", "5S", "9H 2C", "right"]])
@example(steps=[["spoken", -1, True]])
def test_any_further_steps(game, kind, steps):
    saved = json.loads(SAMPLES[kind])
    resumes_or_is_refused(game, json.dumps(saved | {"steps": saved["steps"][:2] + steps}))


@fuzz
@given(field=FIELDS, value=VALUES)
def test_any_value_in_any_field(game, kind, field, value):
    resumes_or_is_refused(game, json.dumps(json.loads(SAMPLES[kind]) | {field: value}))


@fuzz
@given(at=st.integers(0, 200), cut=st.integers(0, 200), text=st.text(max_size=3))
def test_any_damage_to_the_text(game, kind, at, cut, text):
    resumes_or_is_refused(game, SAMPLES[kind][:at] + text + SAMPLES[kind][at + cut :])


def test_too_many_steps_are_refused_before_any_is_played(game, kind):
    with pytest.raises(CardkitError, match="over 2,000 steps"):
        game.shared.restore(json.dumps(json.loads(SAMPLES[kind]) | {"steps": [None] * 2001}))
