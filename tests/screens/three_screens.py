"""Two players and an onlooker go through a whole hand, in a process that has no Jupyter.

python -m tests.screens.three_screens GAME PLAYERS
"""

import re
import sys
from html import unescape
from random import Random

import cardkit
from cardkit.card import JOKER, PACK
from cardkit.screens.table.shared_table import SharedTable
from cardkit.screens.table.table_viewer import TableViewer
from cardkit.screens.viewer import Role

SEED = 918273645546
FOR_THE_OWNER = {
    **dict.fromkeys(["undo", "all_hands", "deal", "finish", "bot", "next", "uncover"], ""),
    **{"options": "", "size": "4", "preset": "sheet", "pace": "250", "resume": "yes"},
    **{"step": "-1", "drawer": "Options", "report": "", "do_undo": ""},
}
FOR_A_TURN = {"card": "0 0", "several": "", "hint": ""}


def cards_in(html):
    """As pictures, as text or by name."""
    text = unescape(html)
    drawn = {(*PACK, JOKER)[int(index)] for index in re.findall(r"\bck-f(\d+)", text)}
    written = cardkit.cards(set(re.findall(r"\b(?:10|[2-9AJQK])[♠♥♦♣]", text)))
    return drawn | set(written) | {card for card in PACK if card.name in text}


def seen_now(state, seat):
    lying = {card for place in state.places() if seat in place.seen_by for card in place.cards}
    return lying | {card for event in state.story if event.kind == "show" for card in event.cards}


def all_that_is_sent(viewer):
    pages = [viewer.html]
    for tab in ("Story", "Scores", "Odds"):
        for _ in ("open", "shut"):
            viewer.act("drawer", tab)
            pages.append(viewer.html)
    return "".join(pages)


def check_refused(table, viewer, others, actions):
    for do, arg in actions.items():
        before = table.game, table.stamp, [other.html for other in others]
        viewer.act(do, arg, players="4", seed="1")
        assert viewer.notice, do
        assert (table.game, table.stamp, [other.html for other in others]) == before, do
        assert (viewer.tab, viewer.switches, viewer.advice) == ("", set(), None), do


def check_page(state, viewer, seen):
    sent = all_that_is_sent(viewer)
    assert viewer.error is None and viewer.draw() == viewer.draw()
    assert set(re.findall(r'data-do="(\w+)"', sent)) <= set(viewer.actions())
    assert str(SEED) not in sent
    if state.is_over:
        return
    # 500's bids read like cards.
    bids = set(cardkit.cards([r + s for r in ["6", "7", "8", "9", "10"] for s in "SHDC"]))
    assert cards_in(sent) <= seen | (bids if state.name == "five-hundred" else set())
    assert cards_in(" ".join(re.findall(r"ck-f\d+", sent))) <= seen
    if state.name == "eleusis":
        assert state.rule.describe() not in unescape(sent) and state.rule.text not in unescape(sent)
    if viewer.role is Role.ONLOOKER:
        assert not re.search(r"\bYour?\b|From what you have seen| got \w+[♠♥♦♣]", unescape(sent))
    else:
        assert set(state.hands[viewer.seat]) <= cards_in(viewer.html)


def main(game, players):
    options = {"eleusis": {"max_turns": 20}, "karma": {"max_turns": 30}}.get(game, {})
    state = cardkit.new_game(game, int(players), seed=SEED, **options)
    table = SharedTable(state, ["person", "person", "random", "random"][: state.players])
    viewers = [TableViewer(table, Role.PLAYER, seat) for seat in (0, 1)]
    viewers.append(TableViewer(table, Role.ONLOOKER))
    seen, rng, movers = [set() for _ in range(state.players)], Random(1), set()
    while True:
        state = table.game
        for seat, cards in enumerate(seen):
            cards |= seen_now(state, seat)
        for viewer, cards in zip(viewers, [*seen[:2], set.intersection(*seen)], strict=True):
            assert f'data-stamp="{table.stamp}"' in viewer.html  # it has been redrawn
            check_page(state, viewer, cards)
        if state.is_over:
            break
        move = rng.choice(
            [m for m in state.moves() if m.verb != "knock" or len(state.history) > 12]
        )
        for seat, viewer in enumerate(viewers):
            refused = FOR_THE_OWNER if len(state.history) % 8 == 0 else {}
            if seat != state.turn or viewer.role is Role.ONLOOKER:
                refused = refused | FOR_A_TURN | {"move": move}
            check_refused(table, viewer, [v for v in viewers if v is not viewer], refused)
        if table.bot_to_move:
            table.play_bot()
        else:
            viewers[state.turn].act("move", move)
            movers.add(state.turn)
        assert len(table.game.history) == len(state.history) + 1
    assert movers == {0, 1}
    assert not {"IPython", "ipywidgets", "anywidget", "traitlets", "comm"} & set(sys.modules)


if __name__ == "__main__":
    main(*sys.argv[1:])
