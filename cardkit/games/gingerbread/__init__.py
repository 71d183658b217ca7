"""Ruth's Gingerbread: draw, trade, and mind who shouts "Joker!"."""

from cardkit.games.gingerbread.card_values import PACK, high_card, rank_of, total, value
from cardkit.games.gingerbread.rules import Gingerbread

__all__ = ["PACK", "Gingerbread", "high_card", "rank_of", "total", "value"]
