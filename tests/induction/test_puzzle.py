import contextlib
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardkit
from cardkit import CardkitError
from cardkit.induction import Puzzle, Rule, library
from cardkit.induction.analysis.difficulty import why_unplayable
from cardkit.induction.puzzle_codes import DIGITS, _check
from tests.induction.written_rules import TWENTY

SAMPLES = Path(__file__).parents[1] / "samples" / "puzzle-codes-1.json"


def checked(digits):
    return "".join(DIGITS[digit] for digit in digits + _check(digits))


def test_codes_of_version_1_still_open():
    for sample in json.loads(SAMPLES.read_text(encoding="utf-8")):
        assert Puzzle.parse(sample["code"]) == Puzzle(Rule.parse(sample["rule"]), sample["seed"])


@given(
    st.sampled_from([*library.names, *TWENTY]),
    st.one_of(st.none(), st.integers(), st.text(), st.just("\ud800" * 1000), st.just(10**999)),
)
def test_a_code_holds_its_rule_and_seed(rule, seed):
    puzzle = Puzzle.parse(Puzzle(rule, seed).code)
    assert (puzzle.rule, puzzle.seed) == (Rule.of(rule), seed)


def test_a_library_code_is_short():
    for entry in library:
        assert len(Puzzle(entry.name).code) == len("ABC-DEF")
        assert len(Puzzle(entry.name, 2026).code) <= len("ABC-DEF-GHJ")


def test_a_code_is_read_as_people_copy_it():
    puzzle = Puzzle("card.rank > last.rank or card.suit in (hearts, clubs)", "class 10b")
    code = puzzle.code
    assert {"0", "1"} <= set(code)
    for typed in (
        code.lower().replace("1", "l").replace("0", "o"),
        code.replace("1", "I").replace("-", " – "),
        f'\ufeff "{code.replace("-", "")}"\r\n',
    ):
        assert Puzzle.parse(typed) == Puzzle(typed) == puzzle


@pytest.mark.parametrize("rule", ["by-suit", "card.rank > 4"])
def test_every_single_slip_is_caught(rule):
    code = Puzzle(rule, 7).code.replace("-", "")
    slips = set()
    for at in range(len(code)):
        slips |= {code[:at] + digit + code[at + 1 :] for digit in (*DIGITS, "", code[at] * 2)}
        slips.add(code[:at] + code[at : at + 2][::-1] + code[at + 2 :])
    for slip in slips - {code}:
        with pytest.raises(CardkitError, match="not a puzzle code"):
            Puzzle.parse(slip)


def test_a_puzzle_does_not_show_its_rule():
    puzzle = Puzzle("card.red")
    assert "red" not in f"{puzzle} {puzzle!r}".lower()


def test_refusals():
    with pytest.raises(CardkitError, match="newer cardkit"):
        Puzzle.parse(checked([2, 5, 5]))
    with pytest.raises(CardkitError, match="Write the rule as text"):
        _ = Puzzle(lambda line, card: True).code
    with pytest.raises(CardkitError, match="too long"):
        Puzzle.parse("1" * 100_000)


@given(st.one_of(st.text(), st.lists(st.integers(0, 31)).map(lambda body: checked([1, *body]))))
def test_any_text_opens_or_gets_a_clear_error(text):
    with contextlib.suppress(CardkitError):
        assert Puzzle.parse(text).rule.text


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("card.red and card.black", "allows no card"),
        ("card.rank == last.rank + 13", "allows no card"),
        ("card.red or card.black", "allows every card"),
        ("card.rank > last.rank", "no card may follow"),
    ],
)
def test_the_maker_of_a_code_that_cannot_be_played_is_warned(text, why):
    puzzle = Puzzle(text, 3)
    with pytest.warns(UserWarning, match=f"before you share it.*{why}") as caught:
        code = puzzle.code
    assert caught[0].filename == __file__
    assert why in puzzle.warning and why in puzzle._repr_html_()
    assert Puzzle.parse(code) == puzzle


@pytest.mark.filterwarnings("error")
def test_those_who_open_such_a_code_get_no_hint():
    code = str(Puzzle("card.rank > last.rank", 3))
    assert "share it" not in cardkit.discover(code).html


def test_rules_that_can_be_played_get_no_warning():
    for text in ("card.rank >= last.rank", "card != 'QS'", "card.red or position < 12"):
        assert Puzzle(text).warning is None
    assert not [entry.name for entry in library if why_unplayable(entry.rule)]
