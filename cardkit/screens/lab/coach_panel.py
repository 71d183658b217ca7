"""Drawing what a learner believes: likely rules, shaded cards and uncertainty."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from cardkit.card import Card, Hand
from cardkit.induction import Learner, Rule
from cardkit.markup import Html, button, tag
from cardkit.screens.card_html import card_button
from cardkit.screens.controls import Controls, group
from cardkit.screens.lab.evidence_and_pack import spread

SHADINGS = {"chance": "Chance of Right", "bits": "Information"}
POINTS = 60  # at most, on the curve


def shaded(learner: Learner, line: Hand, hand: Hand, shading: str) -> Html:
    """The cards to try, each with a number and a bar as well as a shade."""
    if shading == "bits":
        bits = learner.information(line)
        return spread([_card(card, round(100 * bits[card]), bits=True) for card in hand])
    chances = learner.chances(line)
    return spread([_card(card, _percent(chances[card]), bits=False) for card in hand])


def _percent(value: float) -> int:
    """Only what is certain shows as 0 or 100."""
    certain = min(value, 1 - value) < 1e-9
    return round(100 * value) if certain else min(max(round(100 * value), 1), 99)


@lru_cache(maxsize=4096)
def _card(card: Card, hundredths: int, bits: bool) -> Html:
    figure = f"{hundredths / 100:.2f}" if bits else f"{hundredths}%"
    look = "span.ck-meter.ck-bits" if bits else "span.ck-meter"
    meter = tag(look, figure, style=f"--full:{hundredths}%")
    label = f"{card.name}, {figure} {'bits' if bits else 'chance of Right'}"
    return card_button(card, card.code, "small", meter, data_focus="", aria_label=label)


def panel(
    learner: Learner, line: Hand, uncertainty: Sequence[float], shading: str, controls: Controls
) -> Html:
    switches = (
        button(label, "shading", key, aria_pressed=key == shading)
        for key, label in SHADINGS.items()
    )
    new_line = controls.button("New line", "new_line")
    little = 0.1 * (1 - 2 * learner.error) ** 2  # slips shrink every card's bits by about so much
    stale = uncertainty[-1] > 1 and max(learner.information(line).values()) < little
    return group(
        "div.ck-coach",
        "Coach",
        "shading" in controls.actions
        and tag("div.ck-bar", tag("span.ck-lead", "Cards show"), switches),
        likeliest(learner),
        _curve(uncertainty),
        stale and tag("div.ck-bar", "No card teaches much here.", new_line),
    )


def likeliest(learner: Learner, words: Callable[[Rule], str] = Rule.describe) -> Html:
    if not learner.fits:
        nearest = learner.nearest().describe()
        return tag("div.ck-rules", tag("p", f"No rule that I know fits. The nearest: {nearest}"))
    return tag("div.ck-rules", (_bar(rule, words(rule), p) for rule, p in learner.best(4)))


def _bar(rule: Rule, english: str, p: float) -> Html:
    figure = "<1%" if p < 0.005 else ">99%" if 0.995 <= p < 1 else f"{p:.0%}"
    words = tag("span", english)
    return tag("p.ck-rule", tag("b", figure), words, style=f"--full:{p:.1%}", title=rule.text)


def _curve(bits: Sequence[float]) -> Html:
    """Uncertainty at the start and after each play."""
    last, top = len(bits) - 1, max(*bits, 1)
    turns = [*range(0, last, last // POINTS + 1), last]
    points = [f"{4 + 292 * n / max(last, 10):.0f},{44 - 40 * bits[n] / top:.0f}" for n in turns]
    x, y = points[-1].split(",")
    words = f"Uncertainty: {bits[-1]:.1f} bits"
    if last:
        words += f", from {bits[0]:.1f} at the start"
    drawing = tag(
        "svg.ck-curve",
        tag("path", d="M4 0V44H300"),
        tag("polyline", points=" ".join(points)),
        tag("circle", cx=x, cy=y, r=3),
        tag("text", "plays →", x=300, y=56),
        viewBox="0 0 300 58",
        aria_hidden=True,
    )
    return tag("div", tag("p.ck-caption", words), drawing)
