"""One screen at the solo lab: what each role may do, and what its drawing may know."""

from typing import Any, ClassVar

from cardkit.induction.handin import as_text
from cardkit.induction.lab.investigation import Investigation
from cardkit.markup import Html, button, joined
from cardkit.screens.lab import coach_panel, evidence_and_pack, solo_page, solo_tabs
from cardkit.screens.lab.lab_viewer import LabViewer
from cardkit.screens.lab.shared_solo import SharedSolo
from cardkit.screens.viewer import Actions, Role


class SoloViewer(LabViewer[SharedSolo]):
    title = "Rule lab"
    guarded = frozenset({"card", "call", "test", "hint", "new_line", "again", "example", "strike"})
    players_tabs: ClassVar[tuple[str, ...]] = ("State the rule", "Log", "Debrief", "More")
    owners_tabs = ("Hand in",)  # its text holds the puzzle's code
    closes_tab = frozenset({"test", "new_line", "give_up"})
    shading = "chance"

    def actions(self) -> Actions:
        shared, take = self.shared, self.shared.take
        return super().actions() | self.for_role(
            anyone={},
            players={
                "shading": self._choose_shading,
                "card": self._try_card,
                "test": lambda _: shared.begin_test(),
                "call": lambda said: shared.call(said == "right"),
                "stop": lambda _: shared.moved(),
                "guess": self._guess,
                "conjecture": lambda _: take(Investigation.conjecture, self.stated()),
                "note": self._note,
                "strike": lambda number: take(Investigation.strike, int(number)),
                "example": lambda _: take(Investigation.counterexample),
                "hint": lambda _: take(Investigation.hint),
                "new_line": lambda _: take(Investigation.new_line),
                "coach": lambda _: shared.set_coach(not shared.coaching),
            },
            owner={
                "give_up": lambda _: take(Investigation.give_up),
                "again": shared.another_puzzle,
                "original": lambda _: shared.back_to_original(),
                "sign": shared.sign,
                "open": lambda _: shared.open_text(str(self.form.get("pasted", ""))),
            },
        )

    def started(self) -> None:
        super().started()
        self.tab = ""

    def perform(self, do: str, arg: str) -> None:
        super().perform(do, arg)
        if self.tab == "Debrief":  # it may have been open since before the first play
            self.shared.debrief()

    def _choose_shading(self, shading: str) -> None:
        self.shading = shading

    def _try_card(self, card: str) -> None:
        self.shared.take(Investigation.play, card)

    def _guess(self, _: str) -> None:
        self.shared.guess(self.stated())
        if self.shared.record.is_over:
            self.tab = ""

    def _note(self, _: str) -> None:
        # The field is renamed for each entry, which empties it and drops a second Enter.
        if (words := self.form.get(f"idea{len(self.shared.record.conjectures)}")) is not None:
            self.shared.take(Investigation.conjecture, str(words))

    def still(self) -> str:
        record = self.shared.record
        status = f"Find the secret rule. {record.result} {record.dealer}".strip()
        return evidence_and_pack.picture(status, record.plays, record.line)

    def page(self) -> tuple[Any, str]:
        shared, record, controls = self.shared, self.shared.record, self.controls()
        known = solo_page.Known.of(record, shared.questions, shared.coaching)
        cards, coach = evidence_and_pack.pack(record.hand), None
        if shared.coaching and not shared.questions:
            learner, uncertainty = record.learner, record.coach.uncertainty
            cards = coach_panel.shaded(learner, record.line, record.hand, self.shading)
            coach = coach_panel.panel(learner, record.line, uncertainty, self.shading, controls)
        page, say = solo_page.draw(known, controls, cards, coach)
        return (page, self.under_page(self._open_tab(known))), say

    def _open_tab(self, known: solo_page.Known) -> Html:
        record = self.shared.record
        if self.tab == "State the rule":
            only_log = button("Just add it to my log", "conjecture")
            form = self.ask_for_rule("guess", "Is this the rule?", only_log)
            return joined(form, solo_tabs.reply(known))
        if self.tab == "Log":
            return solo_tabs.log(known)
        if self.tab == "Debrief":
            return solo_tabs.debrief(known, record.debrief())
        if self.tab == "Hand in":
            # The full text ends with the debrief, which would be help that the record hides.
            text = record.text() if record.is_over or record.coached else as_text(record)
            return solo_tabs.hand_in(text, record.name)
        if self.tab == "More":
            has_code = self.role is Role.OWNER and record.puzzle.rule.text
            code = str(record.puzzle) if has_code else ""
            return solo_tabs.more(known, self.controls(), code, record is not self.shared.original)
        return Html()
