"""What an Eleusis player sees, and how the table shows it."""

from cardkit.card import Hand
from cardkit.engine import Button, Layout, Log, Verdict, View, Zone, face_down
from cardkit.errors import counted
from cardkit.induction import Rule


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
            buttons=[Button("Pass", "pass")] if self.options.allow_pass else [],
            select=len(self.hand),
            notes=[
                "no cards, no turns" if seat == self.dealer else counted(count, "card")
                for seat, count in enumerate(self.counts)
            ],
            evidence=self.evidence,
            line=self.line,
        )
