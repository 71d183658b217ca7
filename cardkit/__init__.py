"""Card games for teaching rules, probability and induction."""

from cardkit.card import Card, cards
from cardkit.errors import CardkitError

__all__ = ["Card", "CardkitError", "cards"]
