"""The lab's form at the table, for a layout that has a `rule_move`."""

from collections.abc import Mapping
from typing import Any

from cardkit.engine import Layout
from cardkit.errors import CardkitError
from cardkit.markup import Html, button, tag
from cardkit.screens.lab import rule_form


class Draft:
    """The rule that one person is stating. It is kept, so that their next may be a small change."""

    def __init__(self) -> None:
        self.fields: dict[str, Any] = {}
        self.typing = False

    def switch(self, form: Mapping[str, Any]) -> None:
        """From the menus to typing, with what they spell, or back."""
        self.fields.update(form)
        if not self.typing and (rule := rule_form.built(self.fields)):
            self.fields["typed"] = rule.text
        self.typing = not self.typing

    def move(self, layout: Layout, form: Mapping[str, Any]) -> str:
        if not layout.rule_move:
            raise CardkitError("No rule is asked for just now.")
        self.fields.update(form)
        return layout.rule_move.replace("{}", str(rule_form.stated(form)))

    def draw(self, layout: Layout) -> Html:
        label = layout.rule_move.partition("{}")[0].strip().capitalize() or "Play"
        others = (button(each.label, "move", each.move) for each in layout.buttons)
        form = rule_form.draw(self.fields, self.typing, "rule", label, *others)
        return tag("div.ck-lab.ck-asking", tag("div.ck-box", form))
