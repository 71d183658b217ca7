"""The rules of Eleusis Express, numbered as in docs/games/eleusis-express.md."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import ClassVar, Self

from cardkit.card import PACK, Hand, cards
from cardkit.chance import pick
from cardkit.engine import (
    Event,
    Log,
    Move,
    Place,
    Setup,
    State,
    Verbs,
    Verdict,
    not_held,
    register,
    replaced,
)
from cardkit.errors import CardkitError
from cardkit.games.eleusis.secret_rule import SecretRuleOptions, with_rule
from cardkit.games.eleusis_express import wording
from cardkit.games.eleusis_express.view import ExpressView
from cardkit.induction import Rule
from cardkit.induction.lab.evidence import only_like_a_name
from cardkit.induction.puzzle import guessed_rule
from cardkit.inputs import whole

HAND_SIZE = 12
FOR_THE_RULE = 6
FOR_GOING_OUT = 3
NO_PLAY = Move("no play")
NO_GUESS = Move("no guess")


def settle(held: int, guessed: bool = False) -> int:
    """Rule 7: the score of a player who is left with this many cards.

    >>> settle(4), settle(7, guessed=True), settle(0), settle(14)
    (8, 11, 15, -2)
    """
    held = whole(held, "A count of cards", 0, 2 * len(PACK))
    return HAND_SIZE - held + (FOR_THE_RULE if guessed else 0) + (0 if held else FOR_GOING_OUT)


@lru_cache(maxsize=256)
def is_the_rule(secret: Rule, guess: str) -> bool:
    """Rule 5: whether a guess means the same as the secret rule.

    This alone may be slow. It remembers its answers, so one may be worked out ahead of the move.
    """
    return secret.compare(Rule.parse(guess)).same


@register
class EleusisExpress(State[SecretRuleOptions]):
    name = "eleusis-express"
    title = "Eleusis Express"
    sizes = range(3, 9)
    verbs: ClassVar[Verbs] = {
        "": "cards",
        "no play": "nothing",
        "guess": "words",
        "no guess": "nothing",
    }
    option_type = SecretRuleOptions

    line: Hand
    stock: Hand  # top card first
    wrong_cards: Hand = Hand()  # those that lie under the line
    evidence: Log[Verdict] = Log()
    may_guess: bool = False  # whether the player to move has just earned a guess
    wrong_guesses: Log[str] = Log()
    guesser: int | None = None  # who guessed the rule

    @property
    def rule(self) -> Rule:
        return self.options.rule  # type: ignore[no-any-return]

    # 1. The dealer chooses a rule, deals twelve cards to each of the others and turns up a starter.

    @classmethod
    def pack(cls, players: int) -> Hand:
        return PACK + PACK

    @classmethod
    def start(cls, setup: Setup) -> Self:
        setup, others = with_rule(setup), setup.order[:-1]
        plan = [*others * HAND_SIZE, "starter"]
        starter = cards(setup.options.starter or "")
        got = setup.deal(cls.pack(setup.players), plan, {"starter": starter})
        state = cls(
            setup=setup,
            turn=others[0],
            hands=tuple(got[seat] for seat in range(setup.players)),
            line=got["starter"],
            stock=got["stock"],
        )
        state = state.tell_hands().tell(wording.DEALT.about(setup.dealer, state.line))
        return state.whisper([], wording.CHOSEN.about(rule=state.rule.describe()))

    def sides(self) -> list[list[int]]:
        return [[seat] for seat in self.setup.order[:-1]]

    # 2. A player lays one card or says "no play". Being wrong is legal; guesses cannot be listed.

    def legal(self, seat: int) -> list[Move]:
        if self.may_guess:
            return [NO_GUESS]
        return [*(Move("", Hand([card])) for card in sorted(set(self.hands[seat]))), NO_PLAY]

    def refuse(self, seat: int, move: Move) -> str | None:
        if move.verb in ("guess", "no guess"):
            return None if self.may_guess else wording.NO_GUESS_EARNED
        if self.may_guess:
            return wording.GUESS_FIRST
        if len(move.cards) > 1:
            return wording.ONE_CARD
        return not_held(move.cards, self.hands[seat])

    def after(self, seat: int, move: Move) -> Self:
        if move.cards:
            state = self._lay(seat, move.cards)
        elif move == NO_PLAY:
            state = self._no_play(seat)
        elif move == NO_GUESS:
            state = self.but(may_guess=False).tell(wording.DID_NOT_GUESS.about(seat))
        else:
            state = self.but(may_guess=False)._guess(seat, move.detail)
        if ending := state._ending(seat):
            return state.but(may_guess=False).tell(ending)._score()
        if state.may_guess:
            return state
        following = self.left_of(seat)
        return state.but(turn=self.left_of(following) if following == self.dealer else following)

    # 3. A right card joins the line. A wrong one stays under it, and the player draws one.

    def _lay(self, seat: int, card: Hand) -> Self:
        right, last = self.rule(self.line, card[0]), self.line[-1]
        state = self._put_down(seat, card, right)
        if right:
            return state.but(may_guess=True).tell(wording.RIGHT.about(seat, card, last=last))
        return state.tell(wording.WRONG.about(seat, card, last=last))._draw(seat, 1)

    def _put_down(self, seat: int, card: Hand, right: bool) -> Self:
        return self.but(
            hands=replaced(self.hands, seat, self.hands[seat].without(card)),
            line=self.line + card if right else self.line,
            evidence=self.evidence.plus(Verdict(self.line, card, right)),
            wrong_cards=self.wrong_cards if right else self.wrong_cards + card,
        )

    def _draw(self, seat: int, number: int) -> Self:
        drawn = self.stock[:number]
        hands = replaced(self.hands, seat, self.hands[seat] + drawn)
        state = self.but(hands=hands, stock=self.stock[number:])
        return state.whisper([seat], wording.GOT.about(seat, drawn)) if drawn else state

    # 4. "No play" shows the hand. If that is true, a smaller hand replaces it.
    #    If not, the dealer lays a right card from it, and the player draws one.

    def _no_play(self, seat: int) -> Self:
        hand, last = Hand(sorted(self.hands[seat])), self.line[-1]
        state = self.tell(wording.SHOWED.about(seat, hand))
        if right := [card for card in hand if self.rule(self.line, card)]:
            card = Hand([pick(right, self.setup.chance("no play", len(self.history)))])
            state = state.tell(wording.HAD_A_PLAY.about(seat, card, last=last))
            return state._put_down(seat, card, True)._draw(seat, 1)
        verdicts = (Verdict(self.line, Hand([card]), False) for card in dict.fromkeys(hand))
        state = state.but(
            hands=replaced(self.hands, seat, Hand()),
            stock=self.stock + hand,
            evidence=self.evidence.plus(*verdicts),
            may_guess=True,
        )
        return state.tell(wording.had_no_play(seat, len(hand), last))._draw(seat, len(hand) - 1)

    # 5. A right card or a true "no play" earns a guess, which everyone hears.

    @classmethod
    def read(cls, text: str) -> Move:
        # The usual reader drops capitals and closing quotes, which a rule needs.
        if not (said := re.match(r"\s*guess\b[\s:,]*", text, re.IGNORECASE)):
            return super().read(text)
        if not (words := text[said.end() :].strip()):
            raise CardkitError(wording.EMPTY_GUESS)
        guess = Rule.parse(words) if only_like_a_name(words) else guessed_rule(words)
        return Move("guess", detail=str(guess))

    def _guess(self, seat: int, guess: str) -> Self:
        words = Rule.parse(guess).describe()
        if is_the_rule(self.rule, guess):
            return self.but(guesser=seat).tell(wording.GUESSED_RIGHT.about(seat, guess=words))
        state = self.but(wrong_guesses=self.wrong_guesses.plus(guess))
        return state.tell(wording.GUESSED_WRONG.about(seat, guess=words))

    # 6. The hand ends with a right guess, an empty hand or an empty stock.

    def _ending(self, seat: int) -> Event | None:
        if self.guesser is not None:
            return wording.FOUND.about(seat)
        if not self.hands[seat]:
            return wording.WENT_OUT.about(seat)
        if not self.stock:
            return wording.STOCK_RAN_OUT
        return None

    # 7. The rule is shown, and the players score. The dealer scores as much as the best of them.

    def _score(self) -> Self:
        state, scores = self.tell(wording.REVEALED.about(rule=self.rule.describe())), {}
        for seat in self.setup.order[:-1]:
            held, guessed = len(self.hands[seat]), seat == self.guesser
            scores[seat] = settle(held, guessed)
            state = state.tell(wording.scored(seat, held, guessed, scores[seat]))
        best = max(scores.values())
        winners = sorted(seat for seat, score in scores.items() if score == best)
        state = state.tell(wording.dealer_scored(self.dealer, best))
        return state.finish([scores.get(seat, best) for seat in range(self.players)], winners)

    # 8. In a match the deal passes to the left until everyone has dealt, as in any State.

    # Who knows what.

    def seen_by(self, seat: int) -> ExpressView:
        return ExpressView(
            **self.common(seat),
            line=self.line,
            evidence=self.evidence,
            counts=tuple(map(len, self.hands)),
            stock=len(self.stock),
            may_guess=self.may_guess,
            wrong_guesses=self.wrong_guesses,
            rule=self.rule if self.is_over else None,
        )

    def places(self) -> Iterator[Place]:
        yield Place(self.line + self.wrong_cards, range(self.players))
        yield Place(self.stock)
        yield from (Place(hand, [seat]) for seat, hand in enumerate(self.hands))
