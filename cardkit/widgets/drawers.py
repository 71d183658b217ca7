"""The panels that open under the table: story, scores, odds, rules and options."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import mistune

from cardkit.engine import Match, Options, signed
from cardkit.engine.registry import written_rules
from cardkit.markup import Html, button, joined, menu, table, tag
from cardkit.players import bots, odds
from cardkit.widgets.felt import event_line
from cardkit.widgets.sitting import MAX_NAME, PERSON, Sitting

KEYS = (
    "By keyboard: Tab goes from one group of controls to the next, the arrow keys move among "
    "cards, and Enter or Space plays or selects. With a mouse, Shift and a click selects."
)


def story(sitting: Sitting) -> Html:
    lines = (event_line(sitting, event) for event in sitting.hand.heard[sitting.viewer])
    return tag("div.ck-scroll", lines, tabindex=0, data_end="", role="group", aria_label="Story")


def scores(sitting: Sitting) -> Html:
    game = sitting.game
    hands = (*game.past, game.hand) if isinstance(game, Match) else (game,)
    rows = [[n, *map(signed, hand.scores)] for n, hand in enumerate(hands, 1) if hand.is_over]
    if not rows:
        return tag("p", "There are no scores until the hand is over.")
    if isinstance(game, Match):
        rows.append([tag("b", total) for total in ("Total", *map(signed, game.scores))])
    return table(["Deal", *map(sitting.name, range(game.players))], rows)


def chances(sitting: Sitting) -> Html:
    found = odds(sitting.hand.view(sitting.viewer))
    rows, above = [], ""
    for event, chance, assumes in found:
        words, above = "The same." if assumes == above else sitting.named(assumes), assumes
        rows.append((sitting.named(event), tag("b", f"{float(chance):.1%}"), words))
    heads = ["From what you have seen", "Chance", "This assumes"]
    return table(heads, rows) if rows else tag("p", "There are no odds to work out just now.")


def rules(name: str) -> Html:
    """The game's page of the manual, up to its part for programmers; or else its docstring."""
    return _sheet(written_rules(name))


@cache
def _sheet(text: str) -> Html:
    body = mistune.create_markdown(escape=True, plugins=["table"])(text.split("\n## In Python")[0])
    sheet = tag("div.ck-scroll.ck-sheet", Html(body), tabindex=0, role="group", aria_label="Rules")
    return joined(sheet, tag("p", KEYS))


def options(sitting: Sitting, players: int, preset: Mapping[str, Any]) -> Html:
    """A form for the next deal. A secret option is never sent, so its field starts blank."""
    hand, game = sitting.hand, sitting.game
    sizes = menu("players", {size: str(size) for size in hand.sizes}, players, data_do="size")
    match = game.options if isinstance(game, Match) else hand.match_option_type()
    presets = (button("The sheet's rules", "preset", "sheet"), button("Quicker game", "preset"))
    return tag(
        "form.ck-form",
        tag("div.ck-bar", tag("label", "Players ", sizes), presets if hand.table_defaults else ()),
        tag("div.ck-who", (_seat_fields(sitting, seat) for seat in range(players))),
        _option_fields(sitting.game.setup.options.but(**preset)),
        _field("match", isinstance(game, Match), "Play a match of several deals"),
        _option_fields(match),
        _field("seed", None, "Seed, to get the same deal as someone else (blank: any)"),
        tag("div", tag("button.ck-button.ck-main", "Deal with these options", type="submit")),
        data_do="options",
    )


def _seat_fields(sitting: Sitting, seat: int) -> Html:
    kinds = {PERSON: "a person"} | {kind: f"{kind} bot" for kind in bots(sitting.hand.name)}
    taken = seat < len(sitting.seats)
    player = sitting.seats[seat] if taken else list(kinds)[1]
    if callable(player):
        player, kinds["own"] = "own", "your own bot"
    name = sitting.given_names[seat] if taken else ""
    return tag(
        "div",
        tag("label", f"Seat {seat} ", menu(f"seat {seat}", kinds, player)),
        " ",
        tag(
            "input",
            name=f"name {seat}",
            value=name,
            placeholder="name",
            size=8,
            maxlength=MAX_NAME,
            aria_label=f"Name for seat {seat}",
        ),
    )


def _option_fields(chosen: Options) -> list[Html]:
    values = chosen.public().saved()
    return [
        _field(name, values[name], about.help, "as it is" if about.secret else None)
        for name, about in chosen.about().items()
    ]


def _field(name: str, value: Any, label: str, blank: str | None = None) -> Html:
    if isinstance(value, bool):
        return tag("label", tag("input", type="checkbox", name=name, checked=value), " ", label)
    text = " ".join(map(str, value)) if isinstance(value, list | tuple) else value
    box = tag("input", name=name, value=text, placeholder=blank, size=12, autocomplete="off")
    return tag("label", box, " ", label)
