"""What all games share. A new game needs only these names: see docs/adding-a-game.md."""

from cardkit.card import Verdict
from cardkit.engine.deal import Setup
from cardkit.engine.layout import Button, Layout, Zone, face_down
from cardkit.engine.match import Match
from cardkit.engine.move import IllegalMove, Move, Verbs
from cardkit.engine.options import Options, option
from cardkit.engine.record import Log, replaced
from cardkit.engine.registry import register
from cardkit.engine.state import Place, State, highest, not_held
from cardkit.engine.view import Event, Score, View, share, signed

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
