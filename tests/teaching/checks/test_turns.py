import random
from fractions import Fraction

import pytest

from cardkit import CardkitError
from cardkit.probability import Distribution
from cardkit.teaching import notebooks
from cardkit.teaching.authoring import verify
from cardkit.teaching.checks.turns import Turns
from tests.teaching.examples import notebook


def model_square(n):
    return n * n


@pytest.fixture
def turn():
    turns = Turns()
    mistakes = {"That doubles it.": lambda n: 2 * n}
    turns.expect("square", model_square, [2, 3], mistakes=mistakes, hints=["Multiply."])
    return turns


def test_a_right_function_is_the_one_that_is_used(turn, capsys):
    def square(n):
        return float(n**2)

    assert repr(turn.check(square)(5)) == "25.0"
    assert "use your `square`" in capsys.readouterr().out


def test_a_wrong_function_is_explained_and_the_model_is_used(turn, capsys):
    def square(n):
        return n + n

    assert turn.check(square)(5) == 25
    said = capsys.readouterr().out
    assert "That doubles it." in said and "use a model `square`" in said


def test_a_scaffold_with_a_gap_is_not_called(turn, capsys):
    calls = []

    def square(n):
        calls.append(n)
        while not calls:
            ...
        return 0

    assert turn.check(square)(5) == 25 and calls == []
    assert "Not answered yet" in capsys.readouterr().out


def test_the_answer_is_the_model_under_the_students_name(turn):
    assert turn.turns["square"].answer == "def square(n):\n    return n * n"


def test_a_function_that_uses_chance_is_judged_by_a_test():
    def model_roll(rng):
        return rng.randint(1, 6)

    def test(roll):
        rng = random.Random(1)
        return {roll(rng) for _ in range(200)} == {1, 2, 3, 4, 5, 6}

    def roll(rng):
        return rng.choice(range(6, 0, -1))

    turns = Turns()
    turns.expect("roll", model_roll, test=test)
    turns.check(roll)
    assert turns.turns["roll"].status == "right"


def test_a_skipped_cell_or_a_lost_function_is_explained(turn):
    with pytest.raises(CardkitError, match="Run All Above"):
        turn.check(model_square)
    with pytest.raises(CardkitError, match="starts with def"):
        turn.check(9)


SET_UP = (
    "from cardkit.teaching import your_turn\n"
    "def model_square(n):\n    return n * n\n"
    'your_turn.expect("square", model_square, [{inputs}], mistakes={{"Doubles.": lambda n: 2 * n}})'
)
BLANK = "def square(n):\n    return ...\n\nsquare = your_turn.check(square)"


@pytest.mark.parametrize(
    ("way", "whose"), [("blank", "the model"), ("right", "your"), ("wrong", "the model")]
)
def test_later_cells_say_whose_function_they_used(tmp_path, way, whose):
    later = "def cube(n):\n    return n * square(n)", "print(cube(3))", "print(1)"
    lesson = notebook(SET_UP.format(inputs="2, 3"), BLANK, *later)
    ran, failed = verify.run_cells(lesson, tmp_path / "lesson.ipynb", way)
    shown = [
        [o.get("text") or o.data["text/plain"] for o in ran[f"c{n}"].outputs] for n in (2, 3, 4)
    ]
    assert shown == [[], ["27\n", f"This cell used {whose} `square`."], ["1\n"]]
    assert failed == []


def test_cardkit_check_finds_a_turn_that_passes_its_own_mistake(tmp_path):
    path = tmp_path / "notebooks/lesson.ipynb"
    notebooks.write(path, notebook(SET_UP.format(inputs="0, 2"), BLANK))
    found = "\n".join(verify.faults(path))
    assert "The mistake 'Doubles.' passes" in found
    assert "A wrong square is taken to be right" in found


def test_a_function_of_several_parts_still_works_as_an_event():
    def model_same(first, second):
        return first == second

    def same(first, second):
        return first - second == 0

    turns = Turns()
    turns.expect("same", model_same, [(1, 1), (1, 2)])
    die = Distribution(range(1, 7))
    assert die.joint(die).probability(turns.check(same)) == Fraction(1, 6)
