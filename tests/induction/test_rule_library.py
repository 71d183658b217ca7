import json
from pathlib import Path
from random import Random

import pytest

from cardkit import CardkitError
from cardkit.card import PACK
from cardkit.induction import Puzzle, Rule, library
from cardkit.induction.analysis.difficulty import EASY_PLAYS, MEDIUM_PLAYS
from tests.induction.written_rules import LIBRARY

SAMPLES = Path(__file__).parents[1] / "samples" / "puzzle-codes-1.json"


def test_a_rule_keeps_its_number():
    # A new rule takes the next number, and its code joins the samples.
    samples = json.loads(SAMPLES.read_text(encoding="utf-8"))
    pinned = {sample["code"]: sample["rule"] for sample in samples}
    assert sorted(entry.number for entry in library) == list(range(1, len(library) + 1))
    for entry in library:
        assert pinned[Puzzle(entry.name).code] == entry.text


def test_entries_are_complete():
    assert len(library) >= 60
    for entry in library:
        assert library.entry(entry.rule) is library[entry.name] is entry
        assert len(set(entry.hints)) >= 3
        assert entry.plays > 0
    assert min(len(library.at(level)) for level in library.levels) >= 10
    assert library.entry("card == 'QH'") is library.entry(lambda line, card: True) is None


def test_no_two_rules_mean_the_same():
    rng = Random(1)
    lines = [rng.choices(PACK, k=length % 12 + 1) for length in range(100)]
    assert len({tuple(map(entry.rule.mask, lines)) for entry in library}) == len(library)


def test_an_easy_rule_always_allows_a_fair_share():
    rng = Random(1)
    for entry in library.at("easy"):
        counts = []
        for starter in PACK:
            line = [starter]
            for _ in range(4):
                allowed = [card for card in PACK if LIBRARY[entry.name](line, card)]
                assert allowed, (entry.name, line)
                counts.append(len(allowed))
                line.append(rng.choice(allowed))
        assert 13 <= sum(counts) / len(counts) <= 42, entry.name


def test_pick_draws_from_the_level_by_the_generator_alone():
    picks = [library.pick("Easy", Random(seed)) for seed in range(300)]
    assert set(picks) == {entry.rule for entry in library if entry.level == "easy"}
    assert picks[7] == library.pick("easy", Random(7))
    with pytest.raises(CardkitError, match="Did you mean 'medium'"):
        library.pick("meduim", Random(1))


def test_the_library_shows_as_a_table():
    page = library._repr_html_()
    assert page.count("<tr>") == len(library) + 1
    assert Rule.of("only-red").describe() in page


def test_levels_follow_the_plays():
    for entry in library:
        assert (entry.level == "hard") == (entry.plays > MEDIUM_PLAYS)
        assert entry.level != "easy" or entry.plays <= EASY_PLAYS
