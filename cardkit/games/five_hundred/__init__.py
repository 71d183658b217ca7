"""500: bid for the kitty, then take your tricks with a partner."""

from cardkit.games.five_hundred.bids import BIDS, MISERE, OPEN_MISERE, Bid, settle, value
from cardkit.games.five_hundred.rules import FiveHundred
from cardkit.games.five_hundred.suits_and_tricks import (
    PACK,
    arranged,
    playable,
    rank_of,
    suit_of,
    trick_winner,
)

__all__ = ["BIDS", "MISERE", "OPEN_MISERE", "PACK", "Bid", "FiveHundred"]
__all__ += ["arranged", "playable", "rank_of", "settle", "suit_of", "trick_winner", "value"]
