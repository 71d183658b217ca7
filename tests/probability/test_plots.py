from fractions import Fraction as F

import pytest
from matplotlib.figure import Figure
from scipy import stats

from cardkit import CardkitError
from cardkit import probability as p

DIE = p.Distribution(range(1, 7))
ROLLS = p.simulate(DIE.sample, 200, seed=1)
PRIOR = p.Distribution({"bluff": 3, "$<joker>^$": 1})
TREE = PRIOR.then({"bluff": {"shout": 1, "quiet": 9}, "$<joker>^$": "shout"})
PLOTS = {
    "All outcomes are equally likely": lambda **k: p.plot_distribution(DIE, bell=True, **k),
    "mean 3.5": lambda **k: p.plot_simulation(ROLLS, DIE, **k),
    "exact value is 16.7%": lambda **k: p.plot_running(ROLLS, F(1, 6), event=6, **k),
    "add up to 32.5%": lambda **k: p.plot_tree(TREE, lambda who, does: does == "shout", **k),
    "from 25% to 100%": lambda **k: p.plot_update(PRIOR, PRIOR.given("$<joker>^$"), **k),
    "from 92.3% to 85.1%": lambda **k: p.plot_formula(
        p.hypergeometric(0, hand="n", wanted=4), [1, 2], **k
    ),
    "a: 20%": lambda **k: p.plot_estimates({"a": p.proportion_interval(2, 10)}, 0.25, **k),
}


@pytest.mark.parametrize("words", PLOTS)
def test_each_plot_has_alt_text_on_its_own_axes_or_on_yours(words):
    assert words in PLOTS[words]().alt
    figure = Figure((4, 2))
    plot = PLOTS[words](ax=(ax := figure.subplots()))
    assert plot.ax is ax
    assert ax.has_data()
    html = figure._repr_html_()
    assert words in html.split('"')[1]
    assert "<joker>" not in html


def heights(plot):
    return [bar.get_height() for bar in plot.ax.patches]


def test_bars_are_the_chances_and_the_bell_is_to_scale():
    plot = p.plot_distribution(p.Distribution([0, 2]).sum_of(4), [8], bell=True)
    assert heights(plot) == [n / 16 for n in (1, 4, 6, 4, 1, 0, 0, 0, 0, 1)]
    xs, ys = plot.ax.lines[0].get_data()
    assert ys == pytest.approx(2 * stats.norm.pdf(xs, 4, 2))
    assert not plot.ax.texts  # labels that the curve would cross


def test_a_lone_bar_does_not_fill_the_plot():
    assert p.plot_distribution(p.Distribution([4])).ax.get_xlim() == (1, 7)


def test_many_outcomes_are_grouped_evenly_and_none_is_lost():
    assert heights(p.plot_distribution(range(1000))) == pytest.approx([1 / 40] * 40)
    plot = p.plot_distribution(p.simulate(lambda rng: rng.random(), 500, seed=1))
    assert sum(heights(plot)) == pytest.approx(1)
    assert plot.alt.startswith("The mean is 0.")
    shapes = p.plot_distribution(p.Draw(13).shape(lambda card: card.suit))
    assert sum(bar.get_width() for bar in shapes.ax.patches) == pytest.approx(1)


def test_branches_show_conditional_chances():
    texts = {text.get_text() for text in p.plot_tree(TREE).ax.texts}
    assert {"3/4", "1/10", "9/10", "7.5%", "67.5%"} <= texts


def test_the_running_line_is_the_mean_so_far():
    counts, means = p.plot_running(ROLLS).ax.lines[0].get_data()
    assert means == pytest.approx([sum(ROLLS[:n]) / n for n in counts])


def test_saving(tmp_path):
    p.Plot("Title").save(tmp_path / "a.svg")
    assert b"<svg" in (tmp_path / "a.svg").read_bytes()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: p.plot_distribution(PRIOR, bell=True), "numbers"),
        (lambda: p.plot_distribution(DIE, ax=[1, 2]), "one set of"),
        (lambda: p.plot_tree(DIE.joint(DIE)), "up to 24 paths"),
        (lambda: p.plot_formula(p.choose("n", "k"), [1]), "k and n"),
        (lambda: p.plot_formula(p.hypergeometric(0, hand="n", wanted=4), [60]), "no number at 60"),
        (lambda: p.plot_estimates({"a": 0.5}), "dict of estimates"),
        (lambda: p.Plot().save("a.doc"), ".png"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(CardkitError, match=words):
        call()
