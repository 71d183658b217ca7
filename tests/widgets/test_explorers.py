import pytest
from ipywidgets.widgets.widget import _instances as living

from cardkit import CardkitError
from cardkit.probability import Deal, Draw
from cardkit.widgets import explore, explore_deals, explore_draw


def test_sliders_keep_the_draw_possible_and_make_no_widgets():
    explorer = explore_draw(wanted=4, hand=5, target=4)
    assert "1 in 54,145" in explorer.picture.html
    before = set(living)
    explorer.controls["pack"].value = 3
    assert [slider.value for slider in explorer.controls.values()] == [3, 3, 3, 3]
    assert "in a hand of 3: 100%" in explorer.picture.html
    assert set(living) == before
    assert "<img alt=" in explorer._repr_mimebundle_()["text/html"]


def test_deals_mount_up_and_start_again():
    explorer = explore_deals(Draw(2), "hearts", seed=1)
    explorer.controls["Deal 10,000"].click()
    assert "After 10,001 deals" in explorer.picture.html
    assert "0 at 55.9%" in explorer.picture.html
    explorer.controls["Start again"].click()
    assert "After 1 deal." in explorer.picture.html


def test_deals_of_several_hands_and_of_any_trial():
    assert explore_deals(Deal([1, 1]), len).picture.html.count("<img") == 3
    assert "The last deal gave &lt;x&gt;" in explore_deals(lambda rng: "<x>").picture.html


def test_a_failure_is_shown_and_passes():
    explorer = explore(lambda n: f"<{6 // n}>", {"n": 2}, n=range(4))
    explorer.controls["n"].value = 0
    assert "ZeroDivisionError" in explorer.picture.html
    assert isinstance(explorer.picture.error, ZeroDivisionError)
    explorer.controls["n"].value = 3
    assert "&lt;2&gt;" in explorer.picture.html
    assert "ZeroDivisionError" not in explorer.picture.html


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: explore(str), "each slider"),
        (lambda: explore(str, n=5), "range"),
        (lambda: explore(str, {"n": 9}, n=[1]), "cannot start"),
        (lambda: explore_draw(hand=60), "from 0 to 52"),
        (lambda: explore_deals(Draw(5)), "what to measure"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(CardkitError, match=words):
        call()


def test_a_page_with_no_kernel_gets_thousands_of_deals_folded_away(monkeypatch):
    monkeypatch.setattr("cardkit.widgets.explorers.STILL_SECONDS", 600)
    deals = explore_deals(Draw(5), "aces", seed=1)
    still = deals._repr_mimebundle_()["text/html"]
    assert still.startswith("<details>") and "After 5,000 deals" in still
    assert "After 1 deal" in deals.picture.html
