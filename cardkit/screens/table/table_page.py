"""Drawing the table's page: the news, the prompt and the toolbar; or the cover between people."""

from collections.abc import Sequence
from typing import Any

from cardkit.engine import Event
from cardkit.markup import Html, button, joined, menu, tag
from cardkit.screens.controls import Controls, group
from cardkit.screens.table import seats_and_cards
from cardkit.screens.table.scene import Scene, cards_at
from cardkit.screens.table.seating import with_names
from cardkit.screens.table.table_tabs import event_lines

# Milliseconds between bots' moves.
PACES = {"2200": "Pace: slow", "1100": "Pace: steady", "250": "Pace: quick", "": "Pace: on a click"}


def page(scene: Scene, controls: Controls, saving: Html, tab: Html) -> tuple[Html, str]:
    prompt, buttons = _prompt(scene, controls)
    told = tag("div.ck-told", event_lines(scene.recent, scene.names))
    news = joined(told, controls.alert() or tag("p.ck-prompt", prompt))
    look = "div.ck-four" if "four_colors" in controls.switches else "div"
    drawn = group(
        f"{look}.ck-over" if scene.turn is None else look,
        f"{scene.title} table",
        tag("div", saving),
        seats_and_cards.draw(scene, news, buttons),
        _toolbar(scene, controls),
        controls.open_tab(tab),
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
        # Not a button that takes the focus: a key pressed once too often would wipe the result.
        return f"The {over} is over.", controls.button(again, "deal", kind="main")
    if not scene.live:
        after = scene.pace or None
        step = controls.button("Next move", "bot", kind="main", data_after=after, data_focus="")
        whose = f"It is Seat {scene.turn}'s turn."
        if scene.sits_out:
            finish = ", or press “Finish for me”" if "finish" in controls.actions else ""
            whose += f" You have no turns in this hand: watch{finish}."
        return scene.named(whose), step
    prompt = f"Your turn. {scene.layout.prompt}"
    if scene.selecting and scene.layout.click:
        cards = " ".join(map(str, cards_at(scene.layout, scene.selected)))
        prompt = f"Selected, in order: {cards}." if cards else "Click cards to select them."
    if scene.advice:
        move, reason = scene.advice
        words = " ".join(filter(None, (move.verb or "play", str(move.cards), move.detail)))
        prompt = f"Hint: {words}. {reason}"
    return scene.named(prompt), (seats_and_cards.moves(scene), button("Hint", "hint"))


def _toolbar(scene: Scene, controls: Controls) -> Html:
    back = scene.looking_back is not None
    pace = menu("pace", PACES, scene.pace, data_do="pace", aria_label="Pace of the bots")
    moving = (
        controls.button("Undo", "undo", disabled=back or not scene.can_undo),
        controls.button("◂", "step", -1, aria_label="Step back", title="Step back"),
        controls.button("▸", "step", 1, aria_label="Step forward", title="Step forward"),
        controls.button("Finish for me", "finish", disabled=back or scene.turn is None),
        controls.button("New match" if scene.deal else "New deal", "deal"),
        "pace" in controls.actions and pace,
    )
    showing = (
        controls.switch("Show all hands", "all_hands"),
        controls.switch("Four colors", "four_colors"),
        map(controls.opener, controls.tabs),
    )
    return tag("div.ck-tools", tag("div.ck-bar", moving), tag("div.ck-bar", showing))
