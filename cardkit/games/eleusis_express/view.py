"""What an Eleusis Express player sees, and how the table shows it."""

from cardkit.card import Hand
from cardkit.engine import Button, Layout, Log, Verdict, View, Zone, face_down
from cardkit.errors import counted
from cardkit.induction import Rule


class ExpressView(View):
    line: Hand  # the right cards, starter first
    evidence: Log[Verdict]  # every card judged so far, as (line, cards, right)
    counts: tuple[int, ...]  # how many cards each seat has
    stock: int  # how many are left to draw
    may_guess: bool  # whether the player to move has just earned a guess
    wrong_guesses: Log[str]  # as rule text
    rule: Rule | None  # shown when the hand is over

    def layout(self) -> Layout:
        guessing = self.may_guess and self.turn == self.seat
        zones = [
            Zone("Hand", sorted(self.hand), seat, pick=not guessing)
            if seat == self.seat
            else Zone("Hand", face_down(count), seat)
            for seat, count in enumerate(self.counts)
            if count
        ]
        status = f"Stock: {self.stock}"
        layout = Layout(
            status=f"The secret rule: {self.rule.describe()}" if self.rule else status,
            zones=zones,
            prompt=f"Lay a card that you think may follow {self.line[-1]}.",
            buttons=[Button("No play", "no play")],
            notes=[
                "no cards, no turns" if seat == self.dealer else counted(count, "card")
                for seat, count in enumerate(self.counts)
            ],
            evidence=self.evidence,
            line=self.line,
        )
        if not guessing:
            return layout
        return layout._replace(
            prompt="Guess the rule? A wrong guess is free.",
            buttons=[Button("No guess", "no guess")],
            rule_move="guess {}",
        )
