"""Eleusis: work out the dealer's secret rule, and shed your cards. See docs/games/eleusis.md."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, Self

from cardkit.card import PACK, Card, Hand
from cardkit.engine import (
    Button,
    Event,
    Layout,
    Log,
    Move,
    Options,
    Place,
    Score,
    Setup,
    State,
    Verbs,
    Verdict,
    View,
    Zone,
    face_down,
    not_held,
    option,
    register,
    replaced,
    share,
    signed,
)
from cardkit.errors import CardkitError, counted, listed
from cardkit.induction import Puzzle, Rule, library
from cardkit.inputs import whole

LEVELS = ("easy", "medium", "hard")
PASS = Move("pass")


def settle(counts: Sequence[int]) -> tuple[Score, ...]:
    """The scores of players left with these numbers of cards, and then the dealer's.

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


def _rule_or_level(rule: Any) -> Rule | str:
    level = rule.strip().lower() if isinstance(rule, str) else None
    return level if level in LEVELS else Rule.of(rule)


class EleusisOptions(Options):
    rule: Any = option(
        None,
        "Secret rule: easy, medium, hard, a name, a code or rule text",
        read=_rule_or_level,
        secret=True,
    )
    starter: Card | None = option(None, "Starter card (blank: any)", read=Card.parse)
    allow_pass: bool = option(False, "Players may pass")
    max_turns: int = option(1000, "Turns before the hand is stopped and scored")

    def saved(self) -> dict[str, Any]:
        rule = self.rule
        if isinstance(rule, Rule):
            if rule.text is None:
                raise CardkitError(
                    "This game's rule is a Python function, and a saved game holds no code. "
                    'Write the rule as text, such as rule="card.color != last.color".'
                )
            rule = Puzzle(rule).code
        return super().saved() | {"rule": rule, "starter": self.starter and self.starter.code}


class EleusisView(View):
    line: Hand  # the pile, starter first
    evidence: Log[Verdict]  # every play so far, as (line, cards, right)
    counts: tuple[int, ...]  # how many cards each seat has
    face_up: tuple[Hand, ...]  # those of them that were picked up
    turns: int
    rule: Rule | None  # shown when the hand is over

    def layout(self) -> Layout:
        zones = []
        for seat, (count, shown) in enumerate(zip(self.counts, self.face_up, strict=True)):
            mine = seat == self.seat
            hidden = sorted(self.hand.without(shown)) if mine else face_down(count - len(shown))
            if hidden:
                zones.append(Zone("Hand", hidden, seat, pick=mine))
            if shown:
                zones.append(Zone("Face up", sorted(shown), seat, pick=mine))
        passing = "allowed" if self.options.allow_pass else "not allowed"
        status = f"Turn {self.turns + 1} of at most {self.options.max_turns}. Passing is {passing}."
        return Layout(
            status=f"The secret rule: {self.rule.describe()}" if self.rule else status,
            zones=zones,
            prompt=f"Lay a card that you think may follow {self.line[-1]}.",
            buttons=[Button("Pass", "pass")] * self.options.allow_pass,
            select=len(self.hand),
            notes=[
                "no cards, no turns" if seat == self.dealer else counted(count, "card")
                for seat, count in enumerate(self.counts)
            ],
            evidence=self.evidence,
            line=self.line,
        )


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
        options = setup.options
        if not isinstance(options.rule, Rule):
            rule = library.pick(options.rule or "easy", setup.chance("rule"))
            setup = setup.but(options=options.but(rule=rule))
        if held := setup.hands[setup.dealer]:
            raise CardkitError(
                f"Seat {setup.dealer} deals, and the dealer holds no cards. "
                f"Give {held} to another seat, or choose another dealer."
            )
        others = setup.order[:-1]
        plan = ["starter", *(others[i % len(others)] for i in range(len(PACK) - 1))]
        got = setup.deal(PACK, plan, {"starter": Hand(filter(None, [options.starter]))})
        state = cls(
            setup=setup,
            turn=others[0],
            hands=tuple(got[seat] for seat in range(setup.players)),
            line=got["starter"],
            face_up=(Hand(),) * setup.players,
        )
        dealt = f"Seat {setup.dealer} chose a secret rule and turned up {state.line} to start."
        state = state.tell_hands().tell(Event(dealt, "start", setup.dealer, state.line))
        state = state.whisper([], Event(f"The secret rule: {state.rule.describe()}", "rule"))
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
            return "You must lay a card: passing needs the option allow_pass=True."
        return not_held(move.cards, self.hands[seat])

    def after(self, seat: int, move: Move) -> Self:
        if move == PASS:
            state = self.but(passes=self.passes + 1).tell(
                Event(f"Seat {seat} passed.", "pass", seat)
            )
        else:
            state = self._judge(seat, move.cards)
        following = self.left_of(seat)
        turn = self.left_of(following) if following == self.dealer else following
        return state.but(turn=turn)._end_if_over()

    # 3. Right: the cards stay. Wrong: they come back face up, with all the pile but its starter.

    def _judge(self, seat: int, laid: Hand) -> Self:
        right = all(self.rule(self.line + laid[:i], card) for i, card in enumerate(laid))
        hand, shown = self.hands[seat], Hand(c for c in self.face_up[seat] if c not in laid)
        said = f"Seat {seat} laid {laid} on {self.line[-1]}."
        if right:
            line, hand, said = self.line + laid, hand.without(laid), f"{said} Right."
        else:
            line, pile = self.line[:1], self.line[1:]
            hand, shown = hand + pile, shown + pile + laid
            also = f", with {counted(len(pile), 'card')} from the pile" if pile else ""
            said += f" Wrong: Seat {seat} took {'them' if laid[1:] else 'it'} back face up{also}."
        return self.but(
            line=line,
            hands=replaced(self.hands, seat, hand),
            face_up=replaced(self.face_up, seat, shown),
            evidence=self.evidence.plus(Verdict(self.line, laid, right)),
            passes=0,
        ).tell(Event(said, "right" if right else "wrong", seat, laid))

    # 4. The hand ends when someone is out or nobody can play. The rule is then shown.

    def _ending(self) -> str | None:
        for seat, hand in enumerate(self.hands):
            if not hand and seat != self.dealer:
                return f"Seat {seat} had no cards left."
        if not any(self.rule(self.line, card) for hand in self.hands for card in hand):
            return f"Blocked: nobody held a card that may follow {self.line[-1]}."
        if self.passes == self.players - 1:
            return "Everyone passed in a row, so the hand counts as blocked."
        if len(self.history) >= self.options.max_turns:
            return f"The hand reached max_turns ({len(self.history)}), so it counts as blocked."
        return None

    # 5. Losers pay twice their extra cards; the dealer and the winners share it.

    def _end_if_over(self) -> Self:
        if not (ending := self._ending()):
            return self
        seats = self.setup.order
        counts = {seat: len(self.hands[seat]) for seat in seats[:-1]}
        scores = dict(zip(seats, settle(list(counts.values())), strict=True))
        fewest = min(counts.values())
        winners = sorted(seat for seat, count in counts.items() if count == fewest)
        state = self.tell(Event(ending, "end"))
        state = state.tell(Event(f"The secret rule: {self.rule.describe()}", "end"))
        for seat, count in counts.items():
            if count > fewest:
                why = f"{count - fewest} more than the fewest, at −2 each"
                text = f"Seat {seat} held {counted(count, 'card')}, {why}: {signed(scores[seat])}."
                state = state.tell(Event(text, "score", seat))
        text = (
            f"{listed(f'Seat {seat}' for seat in winners)} won with {counted(fewest, 'card')}, and "
            f"{'shared' if winners[1:] else 'gained'} half of what was lost: "
            f"{signed(scores[winners[0]])}{' each' if winners[1:] else ''}. "
            f"Seat {self.dealer}, as dealer, gained the other half: {signed(scores[self.dealer])}."
        )
        state = state.tell(Event(text, "score"))
        return state.finish([scores[seat] for seat in range(self.players)], winners)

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
