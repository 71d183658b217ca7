"""A 500 bot that counts its tricks before it bids and counts the cards as it plays."""

from collections.abc import Iterable
from itertools import combinations
from random import Random

from cardkit.card import JOKER, Card, Hand, Suit, cards
from cardkit.engine import Move
from cardkit.games.five_hundred.bids import MISERE, OPEN_MISERE, Bid
from cardkit.games.five_hundred.rules import CALLS, PASS
from cardkit.games.five_hundred.suits_and_tricks import (
    PACK,
    as_trumps,
    rank_of,
    suit_of,
    trick_winner,
)
from cardkit.games.five_hundred.view import FiveHundredView
from cardkit.players.any_game import Advice, Bot, open_moves
from cardkit.players.five_hundred_odds import odds, unseen, voids

__all__ = ["BOTS", "advise", "likely_tricks", "odds", "sensible"]

JACK, KING, ACE = 11, 13, 14
# Tricks that a card adds, by its rank: joker 17, bowers 16 and 15, ace 14, king 13.
TRUMP_WORTH = {17: 1.3, 16: 1.1, 15: 0.9, 14: 0.8}
SMALL_TRUMP = 0.65
SIDE_WORTH = {14: 0.6, 13: 0.3}
NO_TRUMP_WORTH = {17: 1.6, 14: 1.1, 13: 0.6, 12: 0.3, 11: 0.15}
HELP, NO_TRUMP_HELP = 3.0, 2.2  # from the kitty and an unknown partner
SUPPORT = 1.0  # more, when partner has bid the same trumps
CAUTION = 0.3  # tricks to have in hand beyond the bid
# For each card but the joker, how many of its suit are lower when there are no trumps.
BELOW = {
    card: sum(c.suit == card.suit and rank_of(c, None) < rank_of(card, None) for c in PACK)
    for card in PACK.without([JOKER])
}


def likely_tricks(hand: Hand, trumps: Suit | None, bowers: bool = True) -> float:
    """The tricks that this hand's side can expect, if it names these trumps and gets the kitty."""
    trumps = as_trumps(trumps)
    tricks = HELP if trumps else NO_TRUMP_HELP
    for card in hand if isinstance(hand, Hand) else cards(hand):
        power = rank_of(card, trumps, bowers)
        if not trumps:
            tricks += NO_TRUMP_WORTH.get(power, 0)
        elif suit_of(card, trumps, bowers) == trumps:
            tricks += TRUMP_WORTH.get(power, SMALL_TRUMP)
        else:
            tricks += SIDE_WORTH.get(power, 0)
    return tricks


def misere_risk(hand: Iterable[Card]) -> int:
    """How far a hand's cards stand above those that could safely duck, round after round."""
    held = set(hand)
    risk = 20 if JOKER in held else 0
    rounds = dict.fromkeys(Suit, 0)
    for card in sorted(held - {JOKER}, key=BELOW.__getitem__):
        assert card.suit
        risk += max(0, BELOW[card] - 2 * rounds[card.suit] - 1)
        rounds[card.suit] += 1
    return risk


def advise(view: FiveHundredView, rng: Random) -> Advice:
    open_moves(view, FiveHundredView)
    if view.phase == "bid":
        return _bid(view)
    if view.phase == "discard":
        return _discard(view)
    if view.phase == "name":
        return _name(view)
    card, reason = _Play(view).choose()
    moves = [move for move in view.legal if move.cards[0] is card]
    # A led joker calls for the suit that its leader is longest in.
    return Advice(max(moves, key=lambda move: _length(view.hand, move.detail)), reason)


def sensible(view: FiveHundredView, rng: Random) -> Move:
    return advise(view, rng).move


BOTS: dict[str, Bot] = {"sensible": sensible}


def _length(hand: Hand, suit: str | None) -> int:
    return sum(card.suit == suit for card in hand)


def _bid(view: FiveHundredView) -> Advice:
    allowed = [Bid.parse(move.detail) for move in view.legal if move.detail]
    worth = {each: likely_tricks(view.hand, each, view.options.bowers) for each in (*Suit, None)}
    for trumps in _partner_bid_first(view):
        worth[trumps] += SUPPORT
    safe = [bid for bid in allowed if bid.tricks and worth[bid.trumps] >= bid.tricks + CAUTION]
    if view.contractor == view.partner and view.bid:
        # Take it from partner only for a bigger score.
        safe = [bid for bid in safe if bid.tricks > view.bid.tricks and not view.bid.misere]
        if not safe:
            return Advice(PASS, "Your partner has the highest bid, and you cannot safely raise it.")
    if OPEN_MISERE in allowed and not misere_risk(view.hand):
        return Advice(CALLS[OPEN_MISERE], "Your cards can duck in every suit, even on show.")
    if MISERE in allowed and misere_risk(_misere_keep(view.hand, 2)) <= 1:
        return Advice(CALLS[MISERE], "Your cards are low enough to lose every trick.")
    best = max(safe, key=lambda bid: (bid.tricks, worth[bid.trumps]), default=None)
    if best is None:
        trumps = max(worth, key=worth.__getitem__)
        side = f"about {worth[trumps]:.1f} tricks in {trumps or 'no trump'}"
        return Advice(PASS, f"At best your side can expect {side}: too few for any bid left.")
    side = f"about {worth[best.trumps]:.1f} tricks in {best.trumps or 'no trump'}"
    return Advice(CALLS[best], f"With the kitty and your partner, you can expect {side}.")


def _partner_bid_first(view: FiveHundredView) -> list[Suit | None]:
    """The trumps that partner has bid, other than in answer to this seat's own bid."""
    first: dict[Suit | None, int] = {}
    for seat, bid in view.calls:
        if bid and seat in (view.seat, view.partner):
            first.setdefault(bid.trumps, seat)
    return [trumps for trumps, seat in first.items() if seat == view.partner]


def _misere_keep(hand: Hand, dropping: int) -> Hand:
    gone = min(combinations(hand, dropping), key=lambda some: misere_risk(set(hand) - set(some)))
    return hand.without(gone)


def _discard(view: FiveHundredView) -> Advice:
    hand, (trumps, bowers, _) = view.hand, view.ranking

    def worth(card: Card) -> float:
        power, length = rank_of(card, trumps, bowers), _length(hand, card.suit)
        if suit_of(card, trumps, bowers) == trumps or power == ACE:
            return 50 + power
        has_ace = Card(1, card.suit) in hand
        guarded_king = power == KING and (has_ace or length > 1)
        return 2 * length + power / 4 + (3 if has_ace else 0) + (8 if guarded_king else 0)

    if view.bid and view.bid.misere:
        keep, reason = _misere_keep(hand, 3), "These are the cards most likely to win a trick."
    else:
        keep = Hand(sorted(hand, key=worth)[3:])
        reason = "Keep your trumps and top cards, and empty a short suit so that you can trump it."
        reason = reason if trumps else "Keep your top cards and long suits."
    return Advice(Move("discard", hand.without(keep)), reason)


def _name(view: FiveHundredView) -> Advice:
    if JOKER not in view.hand:
        return Advice(Move("name", detail="none"), "You have no joker to name.")
    if view.bid and view.bid.misere:
        suit = str(max(Suit, key=lambda suit: _length(view.hand, suit)))
        return Advice(Move("name", detail=suit), "Behind your longest suit it can be held back.")
    return Advice(Move("name", detail="none"), "Unnamed, the joker stops any suit that you lack.")


Choice = tuple[Card, str]


class _Play:
    """One seat's thinking about one card."""

    def __init__(self, view: FiveHundredView) -> None:
        self.view, self.trumps = view, view.trumps
        self.ranking = view.ranking
        self.out = unseen(view) + (Hand() if view.seat == view.contractor else view.open_hand)
        self.voids = voids(view)
        self.cards = sorted({move.cards[0] for move in view.legal}, key=self.cost)  # cheapest first
        self.to_come = view.order[len(view.trick) + 1 :]
        self.rivals = [seat for seat in self.to_come if seat % 2 != view.seat % 2]

    def suit(self, card: Card) -> Suit | None:
        return suit_of(card, *self.ranking)

    def power(self, card: Card) -> int:
        return rank_of(card, self.trumps, self.ranking.bowers)

    def cost(self, card: Card) -> tuple[bool, int, int]:
        return self.suit(card) == self.trumps, self.power(card), card.index

    def among(self, cards: Iterable[Card], suit: Suit | None) -> list[Card]:
        return [card for card in cards if self.suit(card) == suit]

    def is_top(self, card: Card) -> bool:
        """Whether no higher card of its suit is still out."""
        return all(self.power(c) < self.power(card) for c in self.among(self.out, self.suit(card)))

    def all_rivals_lack(self, suit: Suit | None) -> bool:
        return all(suit in self.voids[seat] for seat in self.rivals)

    def may_trump(self, seat: int, suit: Suit | None) -> bool:
        if not self.trumps or suit == self.trumps or self.trumps in self.voids[seat]:
            return False
        short = suit in self.voids[seat] or len(self.among(self.out, suit)) < 2
        return short and bool(self.among(self.out, self.trumps))

    def holds_up(self, card: Card) -> bool:
        """Whether a card that is winning now should still win once the rivals have played."""
        led = self.view.led or self.suit(card)
        trumping = [seat for seat in self.rivals if self.may_trump(seat, led)]
        if self.suit(card) != led:
            return not trumping or self.is_top(card)
        return not trumping and (self.is_top(card) or self.all_rivals_lack(led))

    def winning(self, *more: Card) -> Card:
        return trick_winner(self.view.trick + more, *self.ranking, self.view.led)

    def choose(self) -> Choice:
        view = self.view
        if len(self.cards) == 1:
            return self.cards[0], "It is the only card that you may play."
        if view.bid and view.bid.misere:
            return self.duck() if view.seat == view.contractor else self.squeeze()
        return self.follow() if view.trick else self.lead()

    def lead(self) -> Choice:
        view, trumps = self.view, self.trumps
        mine = self.among(self.cards, trumps) if trumps else []
        side = [card for card in self.cards if card not in mine and self.suit(card)]
        can_draw = mine and self.among(self.out, trumps) and not self.all_rivals_lack(trumps)
        if can_draw and view.contractor in (view.seat, view.partner):
            if self.is_top(mine[-1]):
                return mine[-1], "Draw the defenders' trumps with the best one left."
            if view.contractor == view.seat and len(mine) > 2:
                return mine[0], "A low trump drives out their higher ones, and makes yours good."
        if sure := [card for card in side if self.holds_up(card)]:
            card = max(sure, key=lambda card: len(self.among(side, self.suit(card))))
            return card, f"No higher {str(self.suit(card))[:-1]} is out, so it should win."
        if not side:
            return self.cards[-1], "You have only trumps left, so lead the best."
        for card in side:
            suit = self.suit(card)
            if self.may_trump(view.partner, suit) and suit in self.voids[view.partner]:
                return card, f"Your partner has no {suit}, and may trump it."
        card = max(side, key=lambda card: len(self.among(side, self.suit(card))))
        *lower, top = self.among(side, self.suit(card))
        if lower and self.power(top) > JACK and self.power(lower[-1]) == self.power(top) - 1:
            return top, "It drives out a higher card, and makes your next one good."
        return card, "You have no sure winner, so lead low from your longest side suit."

    def follow(self) -> Choice:
        view, best = self.view, self.winning()
        partners = view.order[view.trick.index(best)] == view.partner
        if partners and self.holds_up(best):
            return self.spare(), "Your partner is winning the trick, so save your good cards."
        better = [card for card in self.cards if self.winning(card) is card]
        if sure := [card for card in better if self.holds_up(card)]:
            return sure[0], "It is your cheapest card that should win the trick."
        if not better:
            reason = "You cannot win this trick, so give up the card that you need least."
            return self.spare(), reason
        if view.partner in self.to_come:
            return self.spare(), "You have no sure winner, and your partner is still to play."
        if partners and self.power(best) > JACK:
            return self.spare(), f"Your partner's {best} may hold, and you have no sure winner."
        return better[-1], "Play high, so that the last player must pay dearly to win."

    def spare(self) -> Card:
        """The lowest card, keeping trumps and winners."""
        return min(self.cards, key=lambda c: (self.suit(c) == self.trumps, self.is_top(c)))

    def danger(self, card: Card) -> float:
        """The share of its suit's outstanding cards that could duck under a card."""
        others = self.among(self.out, self.suit(card))
        under = sum(self.power(other) < self.power(card) for other in others)
        return under / len(others) if others else 1

    def duck(self) -> Choice:
        if not self.view.trick:
            return min(self.cards, key=self.danger), "It is the card most likely to be beaten."
        if losers := [card for card in self.cards if self.winning(card) is not card]:
            return max(reversed(losers), key=self.danger), "It is your riskiest card that loses."
        return self.cards[0], "You cannot get under, so play low and hope to be overtaken."

    def squeeze(self) -> Choice:
        """Defend a misère: keep low cards, to slip under the contractor."""
        view, seat = self.view, self.view.contractor or 0
        if not view.trick:
            live = [card for card in self.cards if self.suit(card) not in (None, *self.voids[seat])]
            for card in live:
                shown = [self.power(c) for c in self.among(view.open_hand, self.suit(card))]
                if shown and min(shown) > self.power(card):
                    return card, "The contractor has no lower card in this suit."
            card = min(live or self.cards, key=self.danger)
            return card, "Lead low, to force the contractor over."
        if seat in self.to_come and self.suit(self.cards[0]) == view.led:
            return self.cards[0], "Stay low, so that the contractor cannot get under."
        under = [card for card in self.cards if self.winning(card) is not card]
        if under and view.order[view.trick.index(self.winning())] == seat:
            return under[-1], "Stay under, and leave the contractor winning the trick."
        return self.cards[-1], "Get rid of a high card while it does no harm."
