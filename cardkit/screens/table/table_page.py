"""Drawing the table's page: the news, the prompt and the toolbar; or the cover between people."""

from collections.abc import Sequence
from typing import Any

from cardkit.engine import Event, Move
from cardkit.markup import Html, button, joined, menu, tag
from cardkit.screens import saved_list
from cardkit.screens.controls import Controls, group
from cardkit.screens.table import seats_and_cards
from cardkit.screens.table.scene import Scene, advised, cards_at
from cardkit.screens.table.seating import with_names
from cardkit.screens.table.table_tabs import event_lines

# Milliseconds between bots' moves.
PACES = {"2200": "Pace: slow", "1100": "Pace: steady", "250": "Pace: quick", "": "Pace: on a click"}


def page(scene: Scene, controls: Controls, saving: Html, tab: Html) -> tuple[Html, str]:
    prompt, buttons = _prompt(scene, controls)
    recent = (event for event in scene.recent if event.kind != "deal")  # the hand itself says that
    told = tag("div.ck-told", event_lines(recent, scene.names))
    news = joined(told, controls.alert() or tag("p.ck-prompt", prompt), scene.rule_form)
    look = "div.ck-four" if "four_colors" in controls.switches else "div"
    felt = tag("div.ck-game", seats_and_cards.draw(scene, news, buttons))
    drawn = group(
        f"{look}.ck-over" if scene.turn is None else look,
        f"{scene.title} table",
        tag("div", saving),
        tag("div.ck-desk", felt, _toolbar(scene, controls), controls.open_tab(tab)),
    )
    return drawn, " ".join([*map(scene.named, scene.news), prompt])


def cover(names: list[str], seat: int, public: Sequence[Event], saving: Html) -> tuple[Html, str]:
    """Before a person takes the laptop: only what everyone has heard."""
    ask = f"Pass the laptop to {names[seat]}."
    uncover = button(f"I am {names[seat]}: show my cards", "uncover", "", "main", data_focus="now")
    told = tag("div", event_lines(public, names))
    drawn = tag("div.ck-felt.ck-cover", told, tag("p.ck-prompt", ask), uncover)
    last = [with_names(event, names) for event in public[-1:]]
    return tag("div", tag("div", saving), drawn), " ".join([*last, ask])


def _prompt(scene: Scene, controls: Controls) -> tuple[str, Any]:
    """What happens next, and the buttons for it."""
    if scene.looking_back:
        where = "Looking back: position {} of {}.".format(*scene.looking_back)
        return where, button("Back to the game", "step", "end", "main")
    if scene.turn is None and scene.more_hands:
        go_on = controls.button("Next hand", "next", kind="main", data_focus="now")
        return "The hand is over.", go_on
    if scene.turn is None:
        over, again = ("match", "New match") if scene.deal else ("hand", "Deal again")
        return f"The {over} is over.", controls.button(again, "deal", kind="main", data_focus="")
    if not scene.live:
        step = controls.button("Next move", "bot", kind="main", data_focus="")
        timer = tag("span", hidden=True, data_do="tick", data_after=scene.pace)
        whose = f"It is Seat {scene.turn}'s turn."
        if scene.sits_out:
            finish = ", or press “More” and “Finish for me”" if "finish" in controls.actions else ""
            whose += f" You have no turns in this hand: watch{finish}."
        return scene.named(whose), (bool(step and scene.pace) and timer, step)
    prompt = f"Your turn. {scene.layout.prompt}"
    if scene.selecting and scene.layout.click:
        cards = " ".join(map(str, cards_at(scene.layout, scene.selected)))
        prompt = f"Selected, in order: {cards}." if cards else "Click a card to select it."
    if scene.advice:
        prompt = f"Hint: {_advice(scene, scene.advice.move)}. {scene.advice.reason}"
    moves = not scene.rule_form and seats_and_cards.moves(scene)  # or else they are in the form
    return scene.named(prompt), (moves, controls.button("Hint", "hint"))


def _advice(scene: Scene, move: Move) -> str:
    """A move as it is made at the table, and not as it is typed."""
    for each in scene.layout.buttons:
        if advised(scene, each.move):
            return f"press “{each.label}”"
    if not move.cards and any(str(move) in zone.clicks for zone in scene.layout.zones):
        return f"{move.verb} the marked card"
    return " ".join(filter(None, (move.verb or "play", str(move.cards), move.detail)))


def _toolbar(scene: Scene, controls: Controls) -> Html:
    pace = menu("pace", PACES, scene.pace, data_do="pace", aria_label="Pace of the bots")
    stuck = bool(scene.looking_back) or scene.turn is None
    more = {
        "Look back": (
            controls.button("◂", "step", -1, aria_label="Step back", title="Step back"),
            controls.button("▸", "step", 1, aria_label="Step forward", title="Step forward"),
            controls.opener("Story"),
            controls.opener("Scores"),
        ),
        "Show": (
            controls.switch("Show all hands", "all_hands"),
            controls.switch("Four colors", "four_colors"),
        ),
        "Bots": (
            "pace" in controls.actions and pace,
            controls.button("Finish for me", "finish", disabled=stuck),
        ),
        "Another game": (
            controls.button("New match" if scene.deal else "New deal", "deal"),
            controls.opener("Options"),
            controls.opener(saved_list.TAB),
        ),
    }
    undo = controls.button("Undo", "undo", disabled=bool(scene.looking_back) or not scene.can_undo)
    return controls.toolbar(undo, (controls.opener("Odds"), controls.opener("Rules")), more)
