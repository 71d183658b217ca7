"""The rules of Eleusis, numbered as in docs/games/eleusis.md."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, Self

from cardkit.card import PACK, Hand, cards
from cardkit.engine import (
    Event,
    Log,
    Move,
    Place,
    Score,
    Setup,
    State,
    Verbs,
    Verdict,
    not_held,
    option,
    register,
    replaced,
    share,
)
from cardkit.errors import CardkitError, counted
from cardkit.games.eleusis import wording
from cardkit.games.eleusis.secret_rule import SecretRuleOptions, with_rule
from cardkit.games.eleusis.view import EleusisView
from cardkit.induction import Rule
from cardkit.inputs import whole

PASS = Move("pass")


def settle(counts: Sequence[int]) -> tuple[Score, ...]:
    """Rule 6: the scores of players left with these numbers of cards, and then the dealer's.

    >>> settle([2, 3, 9])
    (8, -2, -14, 8)
    """
    given = counts if isinstance(counts, Iterable) and not isinstance(counts, str) else ()
    counts = [whole(count, "A count of cards", 0, len(PACK)) for count in given]
    if not counts:
        raise CardkitError("Give each player's count of cards, as in settle([2, 3, 9]).")
    fewest = min(counts)
    half = sum(count - fewest for count in counts)  # of all that the losers lose
    prize = share(half, counts.count(fewest))
    return (*(prize if count == fewest else -2 * (count - fewest) for count in counts), half)


class EleusisOptions(SecretRuleOptions):
    allow_pass: bool = option(False, "Players may pass")
    max_turns: int = option(1000, "Turns before the hand is stopped and scored")


@register
class Eleusis(State[EleusisOptions]):
    name = "eleusis"
    title = "Eleusis"
    sizes = range(3, 9)
    verbs: ClassVar[Verbs] = {"": "cards", "pass": "nothing"}
    option_type = EleusisOptions
    lists_every_move = False
    # With no pass and single cards, even players who know the rule rarely finish.
    table_defaults: ClassVar[dict[str, Any]] = {"allow_pass": True, "max_turns": 90}

    line: Hand
    face_up: tuple[Hand, ...]  # the part of each hand that everyone can see
    evidence: Log[Verdict] = Log()
    passes: int = 0  # in a row

    @property
    def rule(self) -> Rule:
        return self.options.rule  # type: ignore[no-any-return]

    # 1. The dealer chooses a rule, turns up a starter and deals the rest to the others.

    @classmethod
    def start(cls, setup: Setup) -> Self:
        setup = with_rule(setup)
        pack, others = cls.pack(setup.players), setup.order[:-1]
        plan = ["starter", *(others[i % len(others)] for i in range(len(pack) - 1))]
        got = setup.deal(pack, plan, {"starter": cards(setup.options.starter or "")})
        state = cls(
            setup=setup,
            turn=others[0],
            hands=tuple(got[seat] for seat in range(setup.players)),
            line=got["starter"],
            face_up=(Hand(),) * setup.players,
        )
        state = state.tell_hands().tell(wording.DEALT.about(setup.dealer, state.line))
        state = state.whisper([], wording.CHOSEN.about(rule=state.rule.describe()))
        return state._end_if_over()

    def sides(self) -> list[list[int]]:
        return [[seat] for seat in self.setup.order[:-1]]

    # 2. A player lays one card or several. A wrong card is a legal move.

    def legal(self, seat: int) -> Iterator[Move]:
        yield from (Move("", Hand([card])) for card in sorted(self.hands[seat]))
        if self.options.allow_pass:
            yield PASS

    def refuse(self, seat: int, move: Move) -> str | None:
        if move == PASS and not self.options.allow_pass:
            return wording.NO_PASSING
        return not_held(move.cards, self.hands[seat])

    def after(self, seat: int, move: Move) -> Self:
        if move == PASS:
            state = self.but(passes=self.passes + 1).tell(wording.PASSED.about(seat))
        else:
            laid = move.cards
            right = all(self.rule(self.line + laid[:i], card) for i, card in enumerate(laid))
            state = self.but(evidence=self.evidence.plus(Verdict(self.line, laid, right)), passes=0)
            state = state._right(seat, laid) if right else state._wrong(seat, laid)
        following = self.left_of(seat)
        turn = self.left_of(following) if following == self.dealer else following
        return state.but(turn=turn)._end_if_over()

    # 3. Right: the cards stay on the pile.

    def _right(self, seat: int, laid: Hand) -> Self:
        return self.but(
            line=self.line + laid,
            hands=replaced(self.hands, seat, self.hands[seat].without(laid)),
            face_up=replaced(self.face_up, seat, self._face_up_without(seat, laid)),
        ).tell(wording.RIGHT.about(seat, laid, last=self.line[-1]))

    # 4. Wrong: they come back face up, with all the pile but its starter.

    def _wrong(self, seat: int, laid: Hand) -> Self:
        starter, pile = self.line[:1], self.line[1:]
        return self.but(
            line=starter,
            hands=replaced(self.hands, seat, self.hands[seat] + pile),
            face_up=replaced(self.face_up, seat, self._face_up_without(seat, laid) + pile + laid),
        ).tell(wording.wrong(seat, laid, self.line))

    def _face_up_without(self, seat: int, laid: Hand) -> Hand:
        return Hand(card for card in self.face_up[seat] if card not in laid)

    # 5. The hand ends when someone is out or nobody can play. The rule is then shown.

    def _ending(self) -> Event | None:
        for seat, hand in enumerate(self.hands):
            if not hand and seat != self.dealer:
                return wording.WENT_OUT.about(seat)
        if not any(self.rule(self.line, card) for hand in self.hands for card in hand):
            return wording.BLOCKED.about(last=self.line[-1])
        if self.passes == self.players - 1:
            return wording.ALL_PASSED
        if len(self.history) >= self.options.max_turns:
            return wording.TURNS_RAN_OUT.about(turns=counted(len(self.history), "turn"))
        return None

    def _end_if_over(self) -> Self:
        if not (ending := self._ending()):
            return self
        state = self.tell(ending)
        return state.tell(wording.REVEALED.about(rule=self.rule.describe()))._score()

    # 6. Losers pay twice their extra cards; the dealer and the winners share it.

    def _score(self) -> Self:
        counts = {seat: len(self.hands[seat]) for seat in self.setup.order[:-1]}
        by_seat = dict(zip(self.setup.order, settle(list(counts.values())), strict=True))
        scores = [by_seat[seat] for seat in range(self.players)]
        state, fewest = self, min(counts.values())
        for seat, count in counts.items():
            if count > fewest:
                state = state.tell(wording.lost(seat, count, fewest, scores[seat]))
        winners = sorted(seat for seat, count in counts.items() if count == fewest)
        return state.tell(wording.won(winners, fewest, self.dealer, scores)).finish(scores, winners)

    # 7. In a match the deal passes to the left until everyone has dealt, as in any State.

    # Who knows what.

    def seen_by(self, seat: int) -> EleusisView:
        return EleusisView(
            **self.common(seat),
            line=self.line,
            evidence=self.evidence,
            counts=tuple(map(len, self.hands)),
            face_up=self.face_up,
            turns=len(self.history),
            rule=self.rule if self.is_over else None,
        )

    def places(self) -> Iterator[Place]:
        everyone = range(self.players)
        yield Place(self.line, everyone)
        for seat, shown in enumerate(self.face_up):
            yield Place(shown, everyone)
            yield Place(self.hands[seat].without(shown), [seat])
