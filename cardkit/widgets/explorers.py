"""Controls over a picture: sliders for a formula, and buttons that deal hands."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import islice
from math import comb
from random import Random
from time import monotonic
from typing import Any

import anywidget
import ipywidgets

from cardkit.card import Hand
from cardkit.chance import Seed, as_seed, generator
from cardkit.errors import CardkitError, counted, quoted, unknown
from cardkit.inputs import whole
from cardkit.markup import Html, joined, tag
from cardkit.probability import Deal, Distribution, Draw, Plot, percent
from cardkit.probability.draw import marks
from cardkit.probability.outcomes import decimal, label, plain
from cardkit.probability.plots.bar_charts import plot_distribution, plot_simulation
from cardkit.screens.cell_output import as_html
from cardkit.screens.deals import Experiment
from cardkit.screens.shared_state import SharedState
from cardkit.screens.viewer import Viewer
from cardkit.widgets.cells import someone_is_here
from cardkit.widgets.transport import ScreenWidget, beside

MAX_STOPS = 1000
MAX_PACK = 104
STILL_DEALS, STILL_SECONDS = 5000, 1


class Picture(Viewer[SharedState]):
    """What an explorer shows. A redraw changes only the image's source, so it cannot flicker."""

    body = Html()

    def show(self, make: Callable[[], Any]) -> None:
        """Show what `make` returns; if it fails, say why and keep the last picture."""
        self.notice = ""
        try:
            self.body = as_html(make())
        except Exception as error:
            self.report(error)
        self.refresh()

    def draw(self) -> tuple[Html, str]:
        return joined(tag("div", self.controls().alert()), self.body), ""

    def still(self) -> str:
        return self.body


class PictureWidget(ScreenWidget):
    def hand_over(self, successor: ScreenWidget) -> None:
        """A later picture would be of no use here, without its controls."""


class SliderNames(anywidget.AnyWidget):
    """Shows nothing, but tells a screen reader what the sliders beside it are."""

    _esm = beside("sliders.js")


class Explorer(ipywidgets.VBox):  # type: ignore[misc]
    """`controls`, by name, over a `picture`. `still` draws it for a page with no kernel."""

    def __init__(
        self,
        controls: Mapping[str, Any],
        first: Any,
        still: Callable[[], str] | None = None,
        for_class: Experiment | None = None,
    ) -> None:
        self.controls, self.picture = dict(controls), Picture(SharedState())
        self._still = still if still and not someone_is_here() else self.picture.still
        self.picture.show(lambda: first)
        row = ipywidgets.HBox(list(controls.values()), layout={"flex_flow": "row wrap"})
        self._screen, names = PictureWidget(self.picture), SliderNames()
        self.for_class = self._screen.for_class = for_class
        self._screen.draw()
        self._parts = [*controls.values(), row, names]
        super().__init__([row, self._screen, names], layout={"max_width": "780px"})
        self._screen.observe(self._drop_controls, "replaced")

    def _drop_controls(self, _: Any) -> None:
        """Jupyter keeps every widget until it is closed, and no output names these."""
        self.children = [self._screen]
        _close(*self._parts)

    def close(self) -> None:
        if self.comm is not None:
            _close(*self._parts, self._screen, self)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        self._screen.about_to_show()
        return super()._repr_mimebundle_(**kwargs) | {"text/html": self._still()}

    def __repr__(self) -> str:
        return "<cardkit Explorer: run this cell in Jupyter to use it>"


def _close(*widgets: Any) -> None:
    for widget in widgets:
        for part in (widget.layout, getattr(widget, "style", None), widget):
            if part is not None:
                ipywidgets.Widget.close(part)


def explore(
    show: Callable[..., Any], start: Mapping[str, Any] | None = None, **stops: Iterable[Any]
) -> Explorer:
    """A slider for each keyword, over whatever `show` returns: a plot, a table, text or a list.

    >>> coin = Distribution.coin(0.5)
    >>> bell = explore(lambda tosses: plot_distribution(coin.sum_of(tosses)), tosses=range(1, 51))
    >>> bell.controls["tosses"].value = 20
    """
    options = {name: _stops(name, values) for name, values in stops.items()}
    if not options:
        raise CardkitError("Give the values for each slider, as in explore(show, n=range(1, 14)).")
    now = {name: values[0] for name, values in options.items()}
    for name, value in (start or {}).items():
        if name not in options:
            raise unknown("slider", name, options)
        if value not in options[name]:
            raise CardkitError(f"{name} cannot start at {quoted(value)}. Use one of its values.")
        now[name] = value
    first = as_html(show(**now))  # here, where a mistake in `show` can be raised
    sliders = {
        name: ipywidgets.SelectionSlider(
            options=[(label(value), value) for value in values],
            value=now[name],
            description=name.replace("_", " "),
            **_slider_style(wide=any(len(label(value)) > 10 for value in values)),
        )
        for name, values in options.items()
    }
    explorer = Explorer(sliders, first)

    def moved(_: Any) -> None:
        explorer.picture.show(lambda: show(**{name: s.value for name, s in sliders.items()}))

    for slider in sliders.values():
        slider.observe(moved, "index")
    return explorer


def explore_draw(*, pack: int = 52, wanted: int = 13, hand: int = 13, target: int = 4) -> Explorer:
    """Sliders over the hypergeometric law: its formula for the target, and its whole plot."""
    pack = whole(pack, "The pack", 1, MAX_PACK)
    wanted, hand = whole(wanted, "The number wanted", 0, pack), whole(hand, "The hand", 0, pack)
    target = whole(target, "The target", 0, hand)
    sliders = {
        name: ipywidgets.IntSlider(value, least, most, description=words, **_slider_style())
        for name, words, value, least, most in [
            ("pack", "cards in the pack", pack, 1, MAX_PACK),
            ("wanted", "wanted in the pack", wanted, 0, pack),
            ("hand", "cards in the hand", hand, 0, pack),
            ("target", "wanted in the hand", target, 0, hand),
        ]
    }
    shown = [pack, wanted, hand, target]
    explorer = Explorer(sliders, _law(*shown))

    def moved(_: Any) -> None:
        # Lowering a limit can move another slider, which calls this again: draw only once.
        sliders["wanted"].max = sliders["hand"].max = sliders["pack"].value
        sliders["target"].max = sliders["hand"].value
        if shown != (now := [slider.value for slider in sliders.values()]):
            shown[:] = now
            explorer.picture.show(partial(_law, *now))

    for slider in sliders.values():
        slider.observe(moved, "value")
    return explorer


def explore_deals(
    source: Draw | Deal | Callable[..., Any],
    measure: Any = None,
    *,
    exact: Distribution | None = None,
    xlabel: str = "",
    seed: Seed | None = None,
) -> Explorer:
    """Buttons that deal 1, 100 or 10,000 times, over a histogram of the outcomes so far.

    `source` is a Draw, a Deal or any trial. `measure` is a function of what was dealt; for a
    Draw it may instead name cards to count, such as "hearts", and the exact chances come free.
    """
    if isinstance(source, Draw) and measure is not None and not callable(measure):
        exact, xlabel = source.count(measure), xlabel or f"{measure} in the hand"
        measure = _counter(measure, source.deck)
    trial = source.deal if isinstance(source, Draw | Deal) else source
    if not callable(trial) or not (callable(measure) or (measure is None and trial is source)):
        raise CardkitError(
            "Say what to deal and what to measure, as in explore_deals(Draw(13), 'hearts')."
        )
    seed, xlabel = as_seed(seed), xlabel or "outcome"
    rng, seen = generator(seed, "deals"), Counter[Any]()

    def outcome_of(dealt: Any) -> Any:
        return plain(measure(dealt) if measure else dealt)

    def histogram(outcomes: Counter[Any]) -> Plot:
        title = f"After {outcomes.total():,} deals" if outcomes.total() > 1 else "After 1 deal"
        if exact is None:
            return plot_distribution(Distribution(outcomes), title=title, xlabel=xlabel)
        return plot_simulation(Distribution(outcomes), exact, title=title, xlabel=xlabel)

    def still() -> str:
        """A reader who cannot press the buttons gets many deals, folded until they ask."""
        own, outcomes, end = generator(seed, "deals"), Counter[Any](), monotonic() + STILL_SECONDS
        while not outcomes or (outcomes.total() < STILL_DEALS and monotonic() < end):
            outcomes.update(outcome_of(trial(own)) for _ in range(10))
        prompt = tag("summary", f"Open to see {outcomes.total():,} deals")
        return tag("details", prompt, as_html(histogram(outcomes)))

    def deal_once(rng: Random) -> tuple[list[Hand], Any]:
        dealt = trial(rng)
        hands: Any = dealt if isinstance(source, Deal) else [dealt]
        return [Hand(sorted(hand)) for hand in hands if isinstance(hand, Hand)], outcome_of(dealt)

    def deal(times: int) -> list[Any]:
        seen.update(outcome_of(trial(rng)) for _ in range(times - 1))
        pictures, outcome = deal_once(rng)
        seen[outcome] += 1
        return [f"The last deal gave {label(outcome)}.", pictures, histogram(seen)]

    def again() -> list[Any]:
        seen.clear()
        return deal(1)

    first = as_html(deal(1))
    actions = {f"Deal {n:,}": partial(deal, n) for n in (1, 100, 10_000)} | {"Start again": again}
    buttons = {name: ipywidgets.Button(description=name) for name in actions}
    explorer = Explorer(buttons, first, still, Experiment(deal_once, exact, xlabel))
    for button in explorer.controls.values():
        button.on_click(lambda clicked: explorer.picture.show(actions[clicked.description]))
    return explorer


def _counter(which: Any, deck: Any) -> Callable[[Hand], int]:
    """A function that counts these cards in a hand."""
    wanted = dict(zip(deck, marks(which, deck), strict=True))
    return lambda hand: sum(wanted[card] for card in hand)


def _slider_style(wide: bool = False) -> dict[str, Any]:
    """A wide one has room to show a value of several words."""
    width = "480px" if wide else "370px"
    layout = {"width": width, "max_width": "98%"}
    return {"style": {"description_width": "initial"}, "layout": layout}


def _stops(name: str, values: Any) -> Sequence[Any]:
    given = values if isinstance(values, Iterable) and not isinstance(values, str) else ()
    found = [plain(value) for value in islice(given, MAX_STOPS + 1)]
    if not 1 <= len(found) <= MAX_STOPS:
        raise CardkitError(f"Give {name} from 1 to {MAX_STOPS:,} values, such as range(1, 14).")
    return found


def _law(pack: int, wanted: int, hand: int, target: int) -> list[Any]:
    rest, others = pack - wanted, hand - target
    law = Distribution({k: comb(wanted, k) * comb(rest, hand - k) for k in range(hand + 1)})
    chance, ways, hands = law[target], comb(wanted, target) * comb(rest, others), comb(pack, hand)
    top = joined(_choose(wanted, target), " × ", _choose(rest, others))
    # Plain HTML, since typeset mathematics blinks each time it is set again.
    formula = tag(
        "div.ck-bar",
        _stack(top, _choose(pack, hand), rule=True),
        "=",
        _stack(f"{ways:,}", f"{hands:,}", rule=True),
        f"≈ {percent(chance)}" if 0 < chance < 1 else f"= {chance}",
        0 < chance <= 0.5 and f" ≈ 1 in {decimal(1 / chance)}",
        style="font-size:18px;gap:10px;min-height:110px",
        role="math",
        aria_label=f"{wanted} choose {target}, times {rest} choose {others}, "
        f"over {pack} choose {hand}, is {percent(chance)}",
    )
    title = f"Exactly {counted(target, 'wanted card')} in a hand of {hand}: {percent(chance)}"
    return [formula, plot_distribution(law, target, title=title, xlabel="wanted cards in the hand")]


def _stack(above: Any, below: Any, rule: bool = False) -> Html:
    line = "border-top:1.5px solid;margin-top:3px;padding-top:3px" if rule else None
    style = "display:inline-block;text-align:center;vertical-align:middle;line-height:1.2"
    return tag("span", tag("div", above), tag("div", below, style=line), style=style)


def _choose(n: int, k: int) -> Html:
    tall = "display:inline-block;transform:scaleY(2.5);margin:0 2px;font-weight:300"
    return joined(tag("span", "(", style=tall), _stack(n, k), tag("span", ")", style=tall))
