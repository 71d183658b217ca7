"""Drawing what surrounds the cards at the table: news, the prompt, the toolbar and the cover."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from cardkit.engine import Event, Match
from cardkit.markup import Html, button, joined, menu, tag
from cardkit.players import has_odds
from cardkit.widgets import drawers
from cardkit.widgets.felt import Felt, event_line
from cardkit.widgets.sitting import Sitting

if TYPE_CHECKING:
    from cardkit.widgets.table import Table

# Milliseconds between bots' moves.
PACES = {"2200": "Pace: slow", "1100": "Pace: steady", "250": "Pace: quick", "": "Pace: on a click"}


def draw(table: Table) -> tuple[Html, str]:
    """The whole widget, and what a screen reader should say of it."""
    sitting = table.sitting
    if (seat := sitting.waiting_for) is not None:
        return _cover(table, seat)
    marked = table.advice.move.cards if table.advice else ()
    felt = Felt(sitting, table.visible(), table.selected, table.selecting, marked)
    prompt, controls = _prompt(table, felt)
    news = _news(sitting)
    recent = news if sitting.hand.is_over else sitting.hand.heard[sitting.viewer][-3:]
    if sitting.shared and sitting.bot_to_move:  # the laptop is about to change hands
        news, recent = _public(sitting, news), _public(sitting, recent)
    told = tag("div.ck-told", (event_line(sitting, event) for event in recent))
    page = tag(
        "div" + ".ck-four" * table.four_colors + ".ck-over" * sitting.hand.is_over,
        tag("div", _saving(table)),
        felt.draw(joined(told, table.alert() or tag("p.ck-prompt", prompt)), controls),
        _toolbar(table),
        tag("div", _drawer(table)),
        role="group",
        aria_label=f"{sitting.hand.title} table",
    )
    return page, " ".join([*map(sitting.named, news), prompt])


def _news(sitting: Sitting) -> Sequence[Event]:
    """What the viewer was told of the last move."""
    hand, viewer, game = sitting.hand, sitting.viewer, sitting.game
    before = sitting.positions[sitting.shown - 1].hand
    fresh = sitting.shown == 0 or before.is_over
    news = list(hand.heard[viewer][0 if fresh else len(before.heard[viewer]) :])
    if isinstance(game, Match) and (hand.is_over or not (game.past or hand.history)):
        news.append(game.told[hand.setup.number + hand.is_over])
    return news


def _prompt(table: Table, felt: Felt) -> tuple[str, Any]:
    """What happens next, and the buttons for it."""
    sitting = table.sitting
    hand, game = sitting.hand, sitting.game
    if sitting.looking_back:
        where = f"Looking back: position {sitting.shown + 1} of {len(sitting.positions)}."
        return where, button("Back to the game", "step", "end", "main")
    if hand.is_over and not game.is_over:
        return "The hand is over.", button("Next hand", "next", kind="main", data_focus="now")
    if hand.is_over:
        match = isinstance(game, Match)
        over, again = ("match", "New match") if match else ("hand", "Deal again")
        # Not a button that takes the focus: a key pressed once too often would wipe the result.
        return f"The {over} is over.", button(again, "deal", kind="main")
    if sitting.bot_to_move:
        step = button("Next move", "bot", kind="main", data_after=table.pace or None, data_focus="")
        whose = f"It is Seat {hand.turn}'s turn."
        if sitting.people and not any(set(side) & set(sitting.people) for side in hand.sides()):
            whose += " You have no turns in this hand: watch, or press “Finish for me”."
        return sitting.named(whose), step
    prompt = f"Your turn. {felt.layout.prompt}"
    if table.selecting and felt.layout.click:
        cards = " ".join(str(felt.layout.zones[z].cards[i]) for z, i in table.selected)
        prompt = f"Selected, in order: {cards}." if cards else "Click cards to select them."
    if table.advice:
        move, reason = table.advice
        words = " ".join(filter(None, (move.verb or "play", str(move.cards), move.detail)))
        prompt = f"Hint: {words}. {reason}"
    return sitting.named(prompt), (felt.moves(), button("Hint", "hint"))


def _public(sitting: Sitting, events: Sequence[Event]) -> Sequence[Event]:
    """Those of the events that everyone has heard."""
    heard = sitting.hand.heard
    return [event for event in events if all(event in story for story in heard)]


def _cover(table: Table, seat: int) -> tuple[Html, str]:
    """Before a person takes the laptop: only what everyone has heard."""
    sitting = table.sitting
    public = _public(sitting, sitting.hand.heard[seat][-4:])
    ask = f"Pass the laptop to {sitting.name(seat)}."
    page = tag(
        "div.ck-felt.ck-cover",
        tag("div", (event_line(sitting, event) for event in public)),
        tag("p.ck-prompt", ask),
        button(
            f"I am {sitting.name(seat)}: show my cards", "uncover", "", "main", data_focus="now"
        ),
    )
    said = " ".join([*map(sitting.named, public[-1:]), ask])
    return tag("div", tag("div", _saving(table)), page), said


def _saving(table: Table) -> Html | None:
    if table.unfinished is not None:
        offer = "You have an unfinished game of this kind."
        choices = button("Resume it", "resume", "yes", "main"), button("No, thanks", "resume")
        return tag("div.ck-bar", offer, choices)
    return tag("p.ck-notice", table.autosave.trouble) if table.autosave.trouble else None


def _toolbar(table: Table) -> Html:
    sitting = table.sitting
    names = ["Story", "Scores", *["Odds"] * has_odds(sitting.hand.name), "Rules", "Options"]
    idle = sitting.hand.is_over or sitting.looking_back
    moving = (
        button("Undo", "undo", disabled=sitting.undo_point() is None or sitting.looking_back),
        button("◂", "step", -1, aria_label="Step back", title="Step back"),
        button("▸", "step", 1, aria_label="Step forward", title="Step forward"),
        button("Finish for me", "finish", disabled=idle),
        button("New match" if isinstance(sitting.game, Match) else "New deal", "deal"),
        menu("pace", PACES, table.pace, data_do="pace", aria_label="Pace of the bots"),
    )
    showing = (
        button("Show all hands", "all_hands", aria_pressed=table.all_hands),
        button("Four colors", "four_colors", aria_pressed=table.four_colors),
        (button(name, "drawer", name, aria_expanded=name == table.drawer) for name in names),
    )
    return tag("div.ck-tools", tag("div.ck-bar", moving), tag("div.ck-bar", showing))


def _drawer(table: Table) -> Html | None:
    sitting = table.sitting
    match table.drawer:
        case "Story":
            inside = drawers.story(sitting)
        case "Scores":
            inside = drawers.scores(sitting)
        case "Odds":
            inside = drawers.chances(sitting)
        case "Rules":
            inside = drawers.rules(sitting.hand.name)
        case "Options":
            inside = joined(drawers.options(sitting, table.size, table.preset), table.alert())
        case _:
            return None
    return tag("div.ck-box", inside, role="group", aria_label=f"{table.drawer} panel")
