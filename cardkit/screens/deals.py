"""One student's deals, a press at a time, and their histogram."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from cardkit.card import Hand
from cardkit.errors import CardkitError
from cardkit.markup import Html, button, table, tag
from cardkit.probability import Distribution
from cardkit.probability.bar_tables import bar
from cardkit.probability.outcomes import label
from cardkit.screens.card_html import card_image
from cardkit.screens.predictions.prediction_viewers import GUESSED
from cardkit.screens.shared_state import SharedState
from cardkit.screens.viewer import Actions, Viewer

MAX_DEALS = 1000  # by one student
MAX_ROWS = 16


class Experiment(NamedTuple):
    """What `explore_deals` deals and measures."""

    deal: Callable[[Random], tuple[list[Hand], Any]]  # the hands to show, and the outcome
    exact: Distribution | None
    xlabel: str


class Deals(SharedState):
    """The seed gives the same deals again, so only their number is saved."""

    def __init__(self, experiment: Experiment, rng: Random) -> None:
        super().__init__()
        self.experiment, self.rng = experiment, rng
        self.hands: list[Hand] = []
        self.outcomes: list[Any] = []

    def deal(self, times: int) -> None:
        if len(self.outcomes) + times > MAX_DEALS:
            raise CardkitError(f"That would pass the limit of {MAX_DEALS:,} deals each.")
        for _ in range(times):
            self.hands, outcome = self.experiment.deal(self.rng)
            self.outcomes.append(outcome)
        self.moved()

    def saved_text(self) -> str:
        return str(len(self.outcomes))

    def restore(self, text: str) -> None:
        self.deal(int(text))


class DealsViewer(Viewer[Deals]):
    guarded = frozenset({"deal"})

    def actions(self) -> Actions:
        return {"deal": lambda times: self.shared.deal(10 if times == "10" else 1)}

    def draw(self) -> tuple[Html, str]:
        deals, say = self.shared, "Each deal of yours joins the class's."
        if deals.outcomes:
            last = f"{deals.experiment.xlabel}: {label(deals.outcomes[-1])}"
            say = f"Deal {len(deals.outcomes)}. {last[0].upper()}{last[1:]}."
        buttons = button("Deal 1", "deal", 1, "main"), button("Deal 10", "deal", 10)
        hands = (tag("div.ck-dealt", (card_image(c, "small") for c in h)) for h in deals.hands)
        own = histogram(Counter(deals.outcomes), None)
        body = tag("div.ck-bar", buttons), tag("p", tag("b", say)), self.controls().alert(), hands
        return tag("div.ck-box", body, own), say

    def still(self) -> str:
        return ""


def histogram(seen: Counter[Any], exact: Distribution | None) -> Html:
    """The commonest outcomes as bars, each over the bar of its exact chance."""
    shares = {outcome: n / seen.total() for outcome, n in seen.items()}
    chances = {outcome: float(p) for outcome, p in (exact or {}).items()}
    every = {
        outcome: max(shares.get(outcome, 0), chances.get(outcome, 0))
        for outcome in shares | chances
    }
    shown = [o for o in sorted(every, key=lambda o: -every[o])[:MAX_ROWS] if every[o] > 0.0005]
    with suppress(TypeError):  # not all outcomes have an order
        shown = sorted(shown)
    rows = []
    for outcome in shown:
        share, chance, top = shares.get(outcome, 0), chances.get(outcome, 0), max(every.values())
        bars = bar(share / top, GUESSED), exact and bar(chance / top)
        figures = [seen[outcome], f"{share:.1%}", *([f"{chance:.1%}"] if exact else [])]
        rows.append([label(outcome), tag("div.ck-pair", bars), *figures])
    heads = ["", "Dealt (orange), exact (blue)" if exact else "", "Deals", "Share"]
    return table([*heads, "Exact"] if exact else heads, rows) if rows else Html()
