"""What all games share. Read state.py first; docs/adding-a-game.ipynb builds a game with it."""

from cardkit.card import Verdict
from cardkit.engine.deal import Setup
from cardkit.engine.layout import Button, Layout, Zone, face_down
from cardkit.engine.match import Match
from cardkit.engine.move import IllegalMove, Move, Verbs, not_held
from cardkit.engine.options import Options, option
from cardkit.engine.record import replaced
from cardkit.engine.registry import register
from cardkit.engine.scores import Score, highest, share, signed
from cardkit.engine.state import State
from cardkit.engine.story import Event, Log
from cardkit.engine.view import Place, View

__all__ = [
    "Button",
    "Event",
    "IllegalMove",
    "Layout",
    "Log",
    "Match",
    "Move",
    "Options",
    "Place",
    "Score",
    "Setup",
    "State",
    "Verbs",
    "Verdict",
    "View",
    "Zone",
    "face_down",
    "highest",
    "not_held",
    "option",
    "register",
    "replaced",
    "share",
    "signed",
]
