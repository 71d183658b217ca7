"""A rule in plain English: what to play, and when."""

from collections.abc import Iterator, Sequence

from cardkit.card import PACK
from cardkit.induction.english import phrases
from cardkit.induction.english.claims import claim, noun, quality
from cardkit.induction.english.phrases import either
from cardkit.induction.english.subjects import NEW, cards_that
from cardkit.induction.language.compiler import answer, compiled
from cardkit.induction.language.tree import Node, negated
from cardkit.induction.language.type_checks import constant, fact
from cardkit.induction.language.vocabulary import COMPARISONS, FACTS

ANY = constant("truth", True)
MAX_CASES = 40
# A question, and the test that applies if it is the first whose answer is yes.
Case = tuple[Node, Node]


def describe(tree: Node) -> str:
    sentences = _sentences(tree)
    if any(node.op == "." and node.value == "value" for node in tree.walk()):
        sentences.append("a card's value is its rank, but face cards count 10")
    if any("parity" in sentence for sentence in sentences):
        sentences.append("parity means odd or even")
    places = [source for source in tree.sources if isinstance(source, int)]
    if "position" not in tree.sources and any(place not in (-1, 0) for place in places):
        sentences.append("while the line is too short to tell, anything goes")
    return " ".join(f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences)


def _sentences(tree: Node) -> list[str]:
    match tree:
        case Node("==" | "!=", (Node(".", (one,), "parity"), Node(".", (two,), "parity"))) if (
            tree.sources == {"card", -1}
        ):
            return _sentences(Node(tree.op, (fact(one, "odd"), fact(two, "odd"))))
    cases = _cases(tree, [MAX_CASES])
    if len(cases) == 1:
        return [_order(tree)]
    if all(question.sources <= {"card"} for question, _ in cases):
        return _by_new_card(cases) or _by_question(cases)
    if all(question.sources <= {-1} for question, _ in cases):
        return _by_last_card(cases) or _by_question(cases)
    return _by_question(cases)


def _cases(test: Node, room: list[int]) -> list[Case]:
    """The rule as a flat list of cases, of which the last always applies.

    `room` holds one number, which all the branches draw on: how many more cases may be made.
    """
    if room[0] <= 0 or not (choices := _choices(test)):
        return [(ANY, test)]
    room[0] -= len(choices)
    cases = []
    for question, then in choices:
        for inner, final in _cases(then, room):
            both = [part for part in (question, inner) if part != ANY]
            cases.append((_joined("and", both) if both else ANY, final))
    return cases


def _choices(test: Node) -> list[Case] | None:
    match test:
        case Node("if", (question, yes, no)):
            return [(question, yes), (ANY, no)]
        case Node("table", (key, *rows)):
            return _rows(key, rows[::2], rows[1::2])
        case Node("item", (Node("list", items), key)) if key.op == "%" and (
            key.args[1] == constant("number", len(items))
        ):
            return _rows(key, [constant("number", n) for n in range(len(items))], items)
        case Node("or", (Node("and", (one, two)), Node("and", (three, four)))) if sides := [
            (question, yes, no)
            for question, yes in ((one, two), (two, one))
            for opposite, no in ((three, four), (four, three))
            if _opposed(question, opposite)
        ]:
            question, yes, no = sides[0]
            return [(question, yes), (ANY, no)]
        case Node("or", parts) if "card" in test.sources:
            if given := [part for part in parts if "card" not in part.sources]:
                rest = [part for part in parts if "card" in part.sources]
                question = negated(_joined("or", given))
                return [(question, _joined("or", rest)), (ANY, ANY)]
        case Node(op, (left, right)) if op in COMPARISONS:
            if right.kind != "truth" and (choices := _choices(right)):
                return [(question, Node(op, (left, value))) for question, value in choices]
            if left.kind == right.kind == "truth" and op in ("==", "!="):
                if "card" in right.sources and "card" not in left.sources:
                    left, right = right, left
                if right.sources and ("card" not in right.sources or right.sources == {"card"}):
                    yes, no = (left, negated(left)) if op == "==" else (negated(left), left)
                    return [(right, yes), (ANY, no)]
    return None


def _opposed(one: Node, two: Node) -> bool:
    """Whether these are tests of the last card of which just one always holds."""
    if not one.sources == two.sources == {-1}:
        return False
    return sorted(cards_that(one, -1) + cards_that(two, -1)) == list(PACK)


def _joined(op: str, parts: Sequence[Node]) -> Node:
    return Node(op, tuple(parts)) if len(parts) > 1 else parts[0]


def _rows(key: Node, keys: Sequence[Node], values: Sequence[Node]) -> list[Case] | None:
    rows: dict[Node, list[Node]] = {}
    for each, value in zip(keys, values, strict=True):
        rows.setdefault(value, []).append(each)
    cases = [(_joined("or", [_equal(key, k) for k in ks]), value) for value, ks in rows.items()]
    if key.op == "%" and key.args[0].op == "position" and len(cases) > 2:
        # In the order of play, which starts at position 2.
        cases.sort(key=lambda case: not answer(compiled(case[0]), {"line": PACK[:1]}))
    given = {k.value for k in keys}
    if key.op == "%" and all(type(k.value) is int for k in keys):
        divisor = key.args[1]
        complete = divisor.op == "const" and given == {*range(int(divisor.value))}
    else:
        complete = key.op == "." and given >= {*FACTS[key.value].values}
    if complete or (len(key.sources) == 1 and _covers(cases)):
        return [*cases[:-1], (ANY, cases[-1][1])]
    return [*cases, (ANY, ANY)] if values[0].kind == "truth" else None


def _covers(cases: Sequence[Case]) -> bool:
    """Whether one of these questions about the last card always applies."""
    if cases[0][0].sources != {-1}:
        return False
    return {card for question, _ in cases for card in cards_that(question, -1)} == set(PACK)


def _equal(key: Node, value: Node) -> Node:
    if key.op == value.op == "list" and len(key.args) == len(value.args):
        return _joined("and", [*map(_equal, key.args, value.args)])
    return Node("==", (key, value))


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
    sentences = []
    for kind, test in _kinds(cases, "card"):
        if not kind:
            return []
        if test.op == "const":
            sentences.append(f"{kind} is {'always' if test.value else 'never'} allowed")
        elif wanted := quality(test, "card"):
            sentence = f"{kind} must be {wanted.state()}"
            sentences.append(sentence.replace("must be not", "must not be"))
        else:
            sentences.append(f"{kind} is allowed if {claim(test)}")
    return sentences


def _by_question(cases: Sequence[Case]) -> list[str]:
    sentences, subject = [], ""
    # Different remainders of one number cannot both hold, so those need no "otherwise".
    asked = {q.args[0] if q.op == "==" and q.args[1].op == "const" else q for q, _ in cases[:-1]}
    apart = len(asked) == 1
    for at, (question, test) in enumerate(cases[:-1]):
        said = claim(question)
        text = f"it {said.rest}" if said.subject and said.subject == subject else str(said)
        subject = said.subject
        opening = "if" if apart or at == 0 else "otherwise, if"
        sentences.append(f"{opening} {text}, {_order(test)}")
    return [*sentences, f"otherwise, {_order(cases[-1][1])}"]


def _order(test: Node) -> str:
    """What to play, as an instruction."""
    if not test.sources or test.sources == {"card"}:
        count = len(cards_that(test, "card"))
        if count in (0, 52) and answer(compiled(test), {"card": PACK[0]}) is not None:
            return "anything goes" if count else "no card may be played"
    if "card" not in test.sources:
        return f"play any card as long as {claim(test)}"
    return f"play {_thing(test)}"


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
        return ", or ".join(things) if any(len(t.split()) > 3 for t in things) else either(things)
    if kind:
        return kind.thing()
    if "card" not in test.sources:
        return f"any card if {claim(test)}"
    if test.op == "and" and (given := [part for part in test.args if "card" not in part.sources]):
        wanted = _joined("and", [part for part in test.args if "card" in part.sources])
        return f"{_thing(wanted)}, but only if {claim(_joined('and', given))}"
    said = claim(test)
    if said.subject.startswith(f"{NEW}'s "):
        return "a card whose " + str(said).removeprefix(f"{NEW}'s ")
    return f"a card such that {said}"


def _is_match(test: Node) -> bool:
    match test:
        case Node("==", (Node(".", (Node("card"),), name), Node(".", _, other))):
            return name == other and FACTS[name].kind != "truth"
    return False
