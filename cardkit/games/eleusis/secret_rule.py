"""Choosing the secret rule and the starter, in Eleusis and in Eleusis Express."""

from typing import Any

from cardkit.card import Card
from cardkit.engine import Options, Setup, option
from cardkit.errors import CardkitError
from cardkit.games.eleusis import wording
from cardkit.induction import Puzzle, Rule, library
from cardkit.induction.names_and_codes import level_meant


def _rule_or_level(rule: Any) -> Rule | str:
    return level_meant(rule) or Rule.of(rule)


class SecretRuleOptions(Options):
    rule: Any = option(
        None,
        "Secret rule: easy, medium, hard, a name, a code or rule text",
        read=_rule_or_level,
        secret=True,
    )
    starter: Card | None = option(None, "Starter card (blank: any)", read=Card.parse)

    def saved(self) -> dict[str, Any]:
        rule = self.rule
        if isinstance(rule, Rule):
            if rule.text is None:
                raise CardkitError(
                    "This game's rule is a Python function, and a saved game holds no code. "
                    'Write the rule as text, such as rule="card.color != last.color".'
                )
            rule = str(Puzzle(rule))
        starter = self.starter.code if self.starter else None
        return super().saved() | {"rule": rule, "starter": starter}


def with_rule(setup: Setup) -> Setup:
    """The set-up with a rule drawn, if only its level was given. The dealer must hold no cards."""
    options = setup.options
    if not isinstance(options.rule, Rule):
        rule = library.pick(options.rule or "easy", setup.chance("rule"))
        setup = setup.but(options=options.but(rule=rule))
    if held := setup.hands[setup.dealer]:
        raise CardkitError(wording.DEALER_HOLDS_NOTHING.format(seat=setup.dealer, cards=held))
    return setup
