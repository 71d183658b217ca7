"""A rule in plain English: what to play, and when."""

import re
from collections.abc import Iterator, Sequence

from cardkit.card import PACK
from cardkit.induction.english import phrases
from cardkit.induction.english.cases import Case, cases_of, gaps, has_gaps, joined
from cardkit.induction.english.claims import claim, noun, quality
from cardkit.induction.english.phrases import either, has_and, has_or, numbered
from cardkit.induction.english.subjects import NEW, cards_that
from cardkit.induction.language.compiler import answer, compiled
from cardkit.induction.language.tree import Node, negated
from cardkit.induction.language.type_checks import fact
from cardkit.induction.language.vocabulary import FACTS

# Words that a reader could take in two ways, and the note that follows a rule that has them.
NOTES = {
    "value": "a card's value is its rank, but face cards count 10",
    "`": "where that code has no answer, anything goes",
    "parit": "parity means odd or even",
    "places back": "the last card is one place back",
    "position": "the starter's position is 1",
    r"the (last|first) \w+ cards(?! have| differ)": (
        r'while the line is shorter, "\g<0>" means all of it'
    ),
}


def describe(tree: Node) -> str:
    sentences = _with_exception(tree) or _sentences(tree)
    sentences += [f"but if {claim(gap)}, anything goes" for gap in gaps(tree)]
    said = " ".join(sentences)
    sentences += [m.expand(note) for words, note in NOTES.items() if (m := re.search(words, said))]
    return " ".join(f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences)


def _with_exception(tree: Node) -> list[str]:
    """A rule, and a card or a rank that is always allowed in spite of it, or never."""
    if tree.op not in ("and", "or") or has_gaps(tree):
        return []
    own = [part for part in tree.args if part.sources == {"card"}]
    rest = [part for part in tree.args if part.sources != {"card"}]
    if not own or not any("card" in part.sources for part in rest):
        return []
    test, always = joined(tree.op, own), tree.op == "or"
    cards = cards_that(test if always else negated(test), "card")
    if len(cards) > 4 or not (kind := phrases.of_cards(cards)):
        return []
    which = f"the {cards[0].name}" if len(cards) == 1 else kind.thing()
    exception = f"{which} is {'always' if always else 'never'} allowed"
    sentences = _sentences(joined(tree.op, rest))
    if len(sentences) == 1 and ":" not in sentences[0]:
        return [f"{sentences[0]}, except that {exception}"]
    return [*sentences, f"all this holds, except that {exception}"]


def _sentences(tree: Node) -> list[str]:
    match tree:
        case Node("==" | "!=", (Node(".", (one,), "parity"), Node(".", (two,), "parity"))) if (
            tree.sources == {"card", -1}
        ):
            return _sentences(Node(tree.op, (fact(one, "odd"), fact(two, "odd"))))
    cases = cases_of(tree)
    if len(cases) == 1:
        return [_order(cases[0][1])]
    if all(question.sources <= {"card"} for question, _ in cases):
        return _by_new_card(cases) or _by_question(cases)
    if all(question.sources <= {-1} for question, _ in cases):
        return _by_last_card(cases) or _by_question(cases)
    return _by_question(cases)


def _kinds(cases: Sequence[Case], source: str | int) -> Iterator[tuple[str | None, Node]]:
    """The kind of card that each case is about, once the cases before it have taken theirs."""
    left = set(PACK)
    for question, test in cases:
        if cards := left & set(cards_that(question, source)):
            left -= cards
            kind = phrases.of_cards(cards)
            if not left and len(cards) < 52 and (not kind or kind.said or len(kind.nouns) > 2):
                yield "any other card", test
            else:
                yield kind.thing() if kind else None, test


def _by_last_card(cases: Sequence[Case]) -> list[str]:
    rows = list(_kinds(cases, -1))
    if not all(kind for kind, _ in rows):
        return []
    return [f"after {kind}, {_order(test)}" for kind, test in rows]


def _by_new_card(cases: Sequence[Case]) -> list[str]:
    rows = list(_kinds(cases, "card"))
    if not all(kind for kind, _ in rows):
        return []
    return [f"{kind} {_demand(test)}" for kind, test in rows]


def _by_question(cases: Sequence[Case]) -> list[str]:
    # Different remainders of one number cannot both hold, so those need no "otherwise".
    asked = {q.args[0] if q.op == "==" and q.args[1].op == "const" else q for q, _ in cases[:-1]}
    # Once a question is about the new card, that card is chosen: it is too late to say "play".
    chosen = any("card" in question.sources for question, _ in cases)
    *outcomes, last = [f"{NEW} {_demand(test)}" if chosen else _order(test) for _, test in cases]
    sentences = [
        f"{'otherwise, if' if at and len(asked) > 1 else 'if'} {claim(cases[at][0])}, {outcome}"
        for at, outcome in enumerate(outcomes)
    ]
    return [*sentences, f"otherwise, {last}"]


def _demand(test: Node) -> str:
    """What the test asks of a card that has been named already."""
    if test.op == "const":
        return f"is {'always' if test.value else 'never'} allowed"
    if not (wanted := quality(test, "card")):
        return f"is allowed only if {_conditions(test)}"
    state = wanted.state()
    if state.startswith("not ") and " and " not in state:
        return f"must not be {state.removeprefix('not ')}"
    return f"must be {state}"


def _conditions(test: Node) -> str:
    """The test as a statement, which is a list if it mixes "and" with "or"."""
    if test.op == "not" and test.args[0].op in ("and", "or"):
        test = negated(test.args[0])
    if test.op in ("and", "or"):
        parts = [str(claim(part)) for part in test.args]
        if test.op == "or" and any(map(has_and, parts)):
            return f"at least one of these holds: {numbered(parts)}"
        if test.op == "and" and any(map(has_or, parts)):
            return f"{'both' if len(parts) == 2 else 'all'} of these hold: {numbered(parts)}"
    return str(claim(test))


def _order(test: Node) -> str:
    """What to play, as an instruction."""
    if not test.sources or test.sources == {"card"}:
        count = len(cards_that(test, "card"))
        if count in (0, 52) and answer(compiled(test), {"card": PACK[0]}) is not None:
            return "anything goes" if count else "no card may be played"
    if "card" not in test.sources:
        return f"play any card if {claim(test)}, and no card if not"
    thing = _thing(test)
    if ", provided that " in thing and ", or " not in thing and ":" not in thing:
        return f"play {thing}; if not, no card may be played"
    return f"play {thing}"


def _thing(test: Node) -> str:
    if test.op == "not" and test.args[0].op in ("and", "or"):
        test = negated(test.args[0])
    kind = quality(test, "card")
    if test.op == "or" and not (
        test.sources == {"card"} and phrases.of_cards(cards_that(test, "card"))
    ):
        if all(map(_is_match, test.args)) and len({p.args[1].args for p in test.args}) == 1:
            facts = " or the same ".join(part.args[0].value for part in test.args)
            return f"a card of the same {facts} as {noun(test.args[0].args[1].args[0])}"
        things = [_thing(part) for part in test.args]
        if any(":" in thing for thing in things):
            return f"a card such that {_conditions(test)}"  # no list within a list
        if any(map(has_and, things)):
            return f"any one of these: {numbered(things)}"
        return ", or ".join(things) if any(len(t.split()) > 3 for t in things) else either(things)
    if kind:
        return kind.thing()
    if "card" not in test.sources:
        return f"any card if {claim(test)}"
    if test.op == "and" and (given := [part for part in test.args if "card" not in part.sources]):
        wanted = joined("and", [part for part in test.args if "card" in part.sources])
        return f"{_thing(wanted)}, provided that {claim(joined('and', given))}"
    said = claim(test)
    if said.subject.startswith(f"{NEW}'s "):
        return "a card whose " + str(said).removeprefix(f"{NEW}'s ")
    return f"a card such that {_conditions(test)}"


def _is_match(test: Node) -> bool:
    match test:
        case Node("==", (Node(".", (Node("card"),), name), Node(".", _, other))):
            return name == other and FACTS[name].kind != "truth"
    return False
