import os
import sys
from fractions import Fraction

import pytest

from cardkit import CardkitError, cards
from cardkit.cli import main
from cardkit.teaching import notebooks
from cardkit.teaching.authoring import probes, verify
from cardkit.teaching.authoring.build import build
from tests.installed import ROOT, output_of
from tests.teaching.examples import SQUARE, notebook, saved, solved


def static_faults(folder, *cells):
    build(path := saved(folder, *cells))
    return "\n".join(verify.faults(path, run=False))


def test_a_sound_notebook_has_no_faults_until_it_is_stale(tmp_path):
    assert static_faults(tmp_path, *SQUARE) == ""
    (fault,) = verify.faults(saved(tmp_path, *SQUARE, "md:More."), run=False)
    assert "out of date" in fault


def test_every_option_is_tested(tmp_path):
    cells = [cell.replace("7, 8, 9", "7, 8, 2") if "vary(" in cell else cell for cell in SQUARE]
    assert "when n = 2: The mistake 'That doubles it.' passes" in static_faults(tmp_path, *cells)


def test_a_leak_is_found(tmp_path):
    answer = solved("x = sum(range(10)) + len('abc')"), 'check.number("x", 48)'
    assert "leaked into cell 2" in static_faults(tmp_path, "sum(range(10))+len('abc')", *answer)
    assert "misspelled" in static_faults(tmp_path, "### BEGIN SOLUTON\ny = 1\n### END SOLUTON")


@pytest.mark.parametrize(
    "figure, right, wrong",
    [
        ("33.9%", 0.3387, 0.3384),
        ("26%", 0.264, 0.266),
        ("1,326", 1326, 1327),
        (r"\frac{1}{4}", Fraction(1, 4), 0.251),
        ("1 in 221", Fraction(6, 1326), Fraction(1, 222)),
        ("one in three", 0.34, 0.25),
        ("15.8 billion", 15_820_024_220, 15_860_000_000),
        ("Three", 3, 4),
        ("−0.50", -0.504, 0.5),
        ("10♥ J♠", cards("10H JS"), cards("10H")),
    ],
)
def test_a_figure_agrees_only_with_values_that_round_to_it(figure, right, wrong):
    assert probes.agrees(figure, right) and not probes.agrees(figure, wrong)


@pytest.mark.parametrize("prose", ["It is 15.", "It is 5.2.", "It is 0.5."])
def test_a_figure_must_stand_in_the_prose(prose):
    probes.confirm("5", "x", 5, "It is 5.")
    with pytest.raises(CardkitError, match="does not say"):
        probes.confirm("5", "x", 5, prose)


def test_a_figure_is_tested_where_it_stands_or_once_its_names_are_set():
    cells = notebook("md:1 <!-- 1 = x -->", "x = 1", "x = 2", "md:2 <!-- 2 = x -->", "x = 3")
    assert [probe[:2] for probe in probes.for_notebook(cells)] == [(1, 0), (3, 3)]


def test_check_says_which_cell_failed(tmp_path, capsys):
    half = (
        "def f(x):\n    " + solved("    y = x").replace("\n### E", "\n    ### E") + "\n    return x"
    )
    cells = [
        "1 / 0",
        "pile = [1, 2]\ndef take():\n    return pile.pop()\ntake()",
        *(solved("top = 1"), 'check.number("top", pile[-1])'),
        *(solved("x = 5"), 'check.number("x", 4)'),
        "md:It is 6. <!-- 6 = x -->",
        *(half, 'check.function("f", abs, [1, 2])'),
    ]
    build(path := saved(tmp_path, *cells))
    assert main(["check", str(tmp_path)]) == 1
    said = capsys.readouterr().out
    assert "solutions/quiz.ipynb, cell 2 (1 / 0): ZeroDivisionError" in said
    assert "The solution, 5, fails" in said and "The text says 6, but x is 5" in said
    assert "top passes here, but would fail in the students' copy" in said
    assert "The blank for f is not seen as unanswered" in said
    assert notebooks.read(path)["cells"][1]["outputs"] == []


def test_nbval_notices_a_figure_that_has_parted_from_its_computation(tmp_path):
    notebooks.write(tmp_path / "a.ipynb", notebook("x = 5", "md:5, 6 <!-- 5 = x\n6 = x -->"))
    flags = ["-p", "tests.prose_plugin", "--nbval-lax", "--nbval-current-env"]
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    said = output_of(sys.executable, "-m", "pytest", *flags, cwd=tmp_path, env=env, status=1)
    assert "1 failed, 2 passed" in said and "The text says 6, but x is 5" in said


def test_store_keeps_only_key_outputs(tmp_path):
    path = saved(tmp_path, *SQUARE, "print('chatter')", ("nbval-check-output", "square"))
    assert verify.store(path) == []
    cells = notebooks.read(path)["cells"]
    assert [o["data"] for c in cells for o in c.get("outputs", ())] == [{"text/plain": "49"}]
    assert cells[3]["metadata"]["nbgrader"]["points"] == 1
