from random import Random

import pytest

from cardkit.card import PACK
from cardkit.induction import Rule, library
from cardkit.induction.analysis.line_search import _window
from tests.induction.random_rules import condition
from tests.induction.written_rules import LIBRARY, TWENTY


def test_every_library_rule_is_written_twice():
    assert set(LIBRARY) == set(library.names)


@pytest.mark.parametrize(("text", "function"), [*LIBRARY.items(), *TWENTY.items()])
def test_a_rule_agrees_with_plain_python(text, function):
    rule, rng = Rule.of(text), Random(1)
    for game, starter in enumerate(PACK):
        line = (starter,)
        for _ in range(20 if game % 13 == 0 else 3):
            allowed = tuple(card for card in PACK if function(line, card))
            assert rule.allowed(line) == allowed, line
            card = rng.choice(PACK)
            assert rule(line, card) is (card in allowed)
            line += (rng.choice(allowed or PACK),)


@pytest.mark.parametrize(
    ("text", "line", "right", "wrong"),
    [
        ("parity-and-color", "10D", "JH", "JD"),
        ("parity-and-color", "10D JH", "6S", "6C"),
        ("parity-and-color", "10D JH 6S", "5D", "5C"),
        ("sum-of-two", "KH", "2C", "2S"),
        ("sum-of-two", "2S KH 7C", "2H", "2D"),
        ("card.rank == position", "9S 9H", "3D", "2D"),
        ("card.rank == wrap(last.rank + 2)", "QS", "AD", "KD"),
        ("card.color == opposite(first.color)", "2S 3H", "AD", "AC"),
        ("card > sum(c.rank for c in line) / len(line)", "2S 3H", "3D", "2D"),
        ("card.rank == streak(c.face for c in line)", "KS 2H 3H 9C", "3D", "4D"),
        ("card.rank == len({c.suit for c in line})", "KS 2H 3H", "2D", "3D"),
        ("card.rank == sorted(c.rank for c in line)[1]", "KS 2H 5H", "5D", "2D"),
        ("count(card.suit) < 2", "KS 2H 5H", "5S", "2H"),
        ("sum(c.value for c in line + [card]) <= 21", "KS 8H", "3S", "4H"),
        ("card.rank == (clubs, hearts, spades).index(last.suit)", "KS", "2S", "3S"),
        ("card.rank in range(2, 9, 3)", "KS", "8S", "9S"),
        ("card.rank == -last.rank ** 2 + 10 - (3 - 2)", "2S", "5S", "KS"),
    ],
)
def test_worked_examples(text, line, right, wrong):
    rule = Rule.of(text)
    assert (rule(line, right), rule(line, wrong)) == (True, False)


@pytest.mark.parametrize(
    ("text", "allowed"),
    [
        ("card.color != line[-2].color", 52),
        ("not (card.color != line[-2].color)", 52),
        ("card.face and card.color != line[-2].color", 52),
        ("card.color != line[-2].color and card.face", 52),
        ("card.face if last.red else line[-2].red", 12),
        ("len(line) > 1 and line[-2].red", 0),
        ("line[-2].red and position > 2", 0),
        ("all(c.suit != card.suit for c in line[-3:])", 39),
        ("card.rank in [c.rank for c in line if c.black]", 0),
        ("card.rank in (last.rank, line[-2].rank)", 52),
        ("12 // (card.rank - 1) in [c.rank for c in line if c.black]", 4),
        ("card.rank % (last.rank - 5) == 0", 52),
    ],
)
def test_a_lone_starter(text, allowed):
    rule = Rule.parse(text)
    assert len(rule.allowed("5H")) == sum(rule("5H", card) for card in PACK) == allowed


def test_lines_that_leave_the_same_memory_allow_the_same_cards():
    rng, repeats = Random(2), 0
    for _ in range(120):
        rule = Rule.parse(condition(rng, rng.randint(0, 2)))
        memory, seen = rule.judge.memory, {}
        window, registers = _window(memory), memory.registers.values()
        for _ in range(6):
            pack, line = rng.sample(PACK, rng.choice([2, 3, 52])), ()
            held = [register.start for register in registers]
            for _ in range(16):
                line += (rng.choice(pack),)
                held = [r.step(old, line[-1].index) for r, old in zip(registers, held, strict=True)]
                recent = [alike[c.index] for alike, c in zip(window, line[::-1], strict=False)]
                state = (tuple(recent), *held)
                repeats += state in seen
                assert seen.setdefault(state, rule.mask(line)) == rule.mask(line), rule
            short = line[: rng.randint(1, 5)]
            assert rule.allowed(short) == tuple(card for card in PACK if rule(short, card)), rule
    assert repeats > 2000


@pytest.mark.parametrize("word", ["and", "or"])
@pytest.mark.parametrize("other", ["last.red", "first.red", "card > last"])
def test_on_an_empty_line_the_order_of_parts_does_not_matter(word, other):
    for text in (f"card.red {word} {other}", f"{other} {word} card.red"):
        assert len(Rule.parse(text).allowed("")) == 52
    assert not Rule.parse(f"({other} {word} card.red) and len(line) > 0").allowed("")
