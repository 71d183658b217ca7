"""Tests of one or two cards: which cards they are about, and what trying every card shows."""

from itertools import product

from cardkit.card import PACK, Card
from cardkit.induction.english import phrases
from cardkit.induction.english.phrases import ORDINALS, Quality, spelled
from cardkit.induction.language.compiler import answer, compiled
from cardkit.induction.language.line_memory import seen_in, values_of
from cardkit.induction.language.tree import Node

NEW = "the new card"


def card_name(source: str | int) -> str:
    if isinstance(source, str):
        return NEW if source == "card" else "it"
    if source < 0:
        return "the last card" if source == -1 else f"the card {spelled(-source)} places back"
    if source == 0:
        return "the starter"
    return f"the {ORDINALS[source]} card" if source < 9 else f"card number {source + 1}"


def about_cards(test: Node) -> bool:
    """Whether all that the test depends on is single cards."""
    loose = (n for n in test.walk() if n.op == "var" and n.value in test.sources)
    return not test.sources & {"line", "position"} and all(n.kind == "card" for n in loose)


def cards_that(test: Node, source: str | int) -> list[Card]:
    return [card for card, yes in zip(PACK, values_of(test, source), strict=True) if yes]


def by_ranks(test: Node, source: str | int) -> Quality | None:
    """A test of two cards that comes down to the step between their ranks, or to their sum."""
    (other,) = test.sources - {source}
    pair, name = (source, other), card_name(other)
    if {source, other} == {-1, -2}:
        name = "the one before it" if other == -2 else name
    if any(seen_in(test, each)[13:] != seen_in(test, each)[:-13] for each in pair):
        return None  # suits matter
    step = compiled(test)
    verdicts = {
        (one.rank, two.rank): answer(step, {source: one, other: two})
        for one, two in product(PACK[:13], repeat=2)
    }
    if len(set(verdicts.values())) != 2 or None in verdicts.values():
        return None
    for way in (-1, 1):
        results = {a + way * b for (a, b), yes in verdicts.items() if yes}
        if all(yes == (a + way * b in results) for (a, b), yes in verdicts.items()):
            if way < 0:
                return phrases.of_steps(results, name)
            total = phrases.of_numbers(results, range(2, 27)).removeprefix("from ")
            tail = f"whose rank, added to {whose(name, 'rank')}, makes {total}"
            return Quality(tail=tail, said=f"a card {tail}")
    return None


def whose(owner: str, fact: str) -> str:
    if owner == "it":
        return f"its {fact}"
    return f"{owner}'s {fact}" if owner.endswith(("card", "starter")) else f"the {fact} of {owner}"


def whose_is(fact: str, state: str) -> Quality:
    return Quality(tail=f"whose {fact} is {state}", said=f"a card whose {fact} is {state}")


def prominence(source: str | int) -> tuple[int, int]:
    """Which of a test's cards makes the best subject: a loop's, the new one, the latest."""
    if isinstance(source, int):
        return 2 if source < 0 else 3, abs(source)
    return {"card": 1, "line": 4, "position": 4}.get(source, 0), 0


def own_fact(node: Node, source: str | int) -> str | None:
    """The name of the fact, if the node is a fact about this very card."""
    if node.op == "." and node.args[0].sources == {source} and node.kind != "truth":
        return str(node.value)
    return None
