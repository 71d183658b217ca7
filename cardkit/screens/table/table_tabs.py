"""Drawing the tabs that open beside the table: story, scores, odds, rules and options."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

import mistune

from cardkit.engine import Event, Options, Score, State, View, signed
from cardkit.engine.registry import written_rules
from cardkit.markup import Html, button, menu, table, tag
from cardkit.players import bots, odds
from cardkit.screens.card_html import badge
from cardkit.screens.controls import group, submit
from cardkit.screens.table.seating import MAX_NAME, PERSON, Seating, with_names

KEYS = (
    "By keyboard: Tab goes from one group of controls to the next, the arrow keys move among "
    "cards, and Enter or Space plays or selects. After a move, press an arrow key or Tab to go on. "
    "With a mouse, Shift and a click selects."
)


def event_lines(events: Iterable[Event], names: Sequence[str]) -> Iterator[Html]:
    """Each event's sentence, with any verdict in it made to stand out."""
    for event in events:
        if event.kind in ("right", "wrong"):
            before, _, after = event.text.partition(event.kind.title())
            before, after = with_names(before, names), with_names(after.lstrip(".:"), names)
            yield tag("p", before, badge(event.kind == "right"), after)
        else:
            yield tag("p", with_names(event, names))


def story(events: Iterable[Event], names: Sequence[str]) -> Html:
    return group("div.ck-scroll", "Story", event_lines(events, names), tabindex=0, data_end="")


def scores(hands: list[tuple[Score, ...]], totals: Sequence[Score], names: Sequence[str]) -> Html:
    """A row for each player, so that the sheet fits a narrow tab."""
    if not hands:
        return tag("p", "There are no scores until the hand is over.")
    deals = [", ".join(map(signed, each)) for each in zip(*hands, strict=True)]
    if not totals:
        return table(["Player", "Score"], zip(names, deals, strict=True))
    sums = [tag("b", signed(total)) for total in totals]
    return table(["Player", "Total", "Each deal"], zip(names, sums, deals, strict=True))


def chances(view: View, names: Sequence[str]) -> Html:
    """The odds, in groups that each end with what they assume."""
    parts = []
    for assumes, alike in groupby(odds(view), key=lambda each: each.assumes):
        rows = [(with_names(o.event, names), tag("b", f"{float(o.chance):.1%}")) for o in alike]
        parts += [table((), rows), tag("p.ck-assumes", with_names(assumes, names))]
    if not parts:
        return tag("p", "There are no odds to work out just now.")
    return tag("div.ck-odds", tag("b", "From what you have seen"), parts)


def rules(name: str, chosen: Options) -> Html:
    """The game's page of the manual, up to its part for programmers; or else its docstring."""
    text = re.split(r"\n## (?:Options|In Python)\b", written_rules(name))[0]
    body = Html(mistune.create_markdown(escape=True, plugins=["table"])(text))
    values = chosen.saved()
    settings = [
        tag("li", f"{about.help}: ", tag("b", _setting(values[option])))
        for option, about in chosen.about().items()
        if values[option] is not None
    ]
    here = bool(settings) and (tag("h2", "At this table"), tag("ul", settings))
    keys = tag("h2", "Keys"), tag("p", KEYS)
    return group("div.ck-scroll.ck-sheet", "Rules", body, here, keys, tabindex=0)


def _setting(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return " ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def by_label(refusal: str, game: type[State[Any]]) -> str:
    """A refusal that starts with an option's name in Python, with its label in the form instead."""
    name, _, rest = refusal.partition(" ")
    about = {**game.option_type.about(), **game.match_option_type.about()}
    return f"“{about[name].help}” {rest}" if name in about else refusal


def options(
    game: type[State[Any]], seating: Seating, players: int, chosen: Options, match: Options | None
) -> Html:
    """A form for the next deal. A secret option is never sent, so its field starts blank."""
    sizes = menu("players", {size: str(size) for size in game.sizes}, players, data_do="size")
    presets = (button("The sheet's rules", "preset", "sheet"), button("Quicker game", "preset"))
    return tag(
        "form.ck-form",
        tag("div.ck-bar", tag("label", "Players ", sizes), presets if game.table_defaults else ()),
        tag("div.ck-who", (_seat_fields(game.name, seating, seat) for seat in range(players))),
        _option_fields(chosen),
        _field("match", match is not None, "Play a match of several deals"),
        _option_fields(match or game.match_option_type()),
        _field("seed", None, "Seed, to get the same deal as someone else (blank: any)"),
        tag("div", submit("Deal with these options")),
        data_do="options",
    )


def _seat_fields(game: str, seating: Seating, seat: int) -> Html:
    kinds = {PERSON: "a person"} | {kind: f"{kind} bot" for kind in bots(game)}
    taken = seat < len(seating.players)
    player = seating.players[seat] if taken else list(kinds)[1]
    if callable(player):
        player, kinds["own"] = "own", "your own bot"
    name = seating.given_names[seat] if taken else ""
    box = {"placeholder": "name", "size": 8, "maxlength": MAX_NAME}
    field = tag("input", name=f"name {seat}", value=name, **box, aria_label=f"Name for seat {seat}")
    who = tag("label", f"Seat {seat} ", menu(f"seat {seat}", kinds, player))
    return tag("div", who, " ", field)


def _option_fields(chosen: Options) -> list[Html]:
    values = chosen.public().saved()
    return [
        _field(name, values[name], about.help, "as it is" if about.secret else None)
        for name, about in chosen.about().items()
    ]


def _field(name: str, value: Any, label: str, blank: str | None = None) -> Html:
    if isinstance(value, bool):
        return tag("label", tag("input", type="checkbox", name=name, checked=value), " ", label)
    text = None if value is None else _setting(value)
    box = tag("input", name=name, value=text, placeholder=blank, size=6, autocomplete="off")
    return tag("label", box, " ", label)
