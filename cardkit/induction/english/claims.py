"""English for the parts of a rule: nouns for its values, and claims for its tests."""

from collections.abc import Sequence

from cardkit.errors import listed
from cardkit.induction.english import phrases
from cardkit.induction.english.phrases import (
    Claim,
    Quality,
    either,
    has_or,
    matching,
    plural,
    spelled,
    that_is,
)
from cardkit.induction.english.subjects import (
    about_cards,
    by_ranks,
    card_name,
    cards_that,
    own_fact,
    prominence,
    whose,
    whose_is,
)
from cardkit.induction.language.compiler import answer, compiled
from cardkit.induction.language.tree import OPPOSITES, Node, negated
from cardkit.induction.language.vocabulary import COMPARISONS, FACTS

_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==", "!=": "!="}
_RELATIONS = {"==": "", "!=": "not ", "<": "less than ", ">": "more than "}
_RELATIONS |= {"<=": "at most ", ">=": "at least ", "in": "one of ", "not in": "not one of "}
_ORDER = {"<": "before", ">": "after", "<=": "no later than", ">=": "no earlier than"}
_SIGNS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by", "**": "to the power of"}


def quality(test: Node, source: str | int) -> Quality | None:
    """The test as a kind of card that the card at `source` must be, if it reads well so."""
    if source not in test.sources:
        return None
    if about_cards(test) and len(test.sources) == 1:
        if (found := phrases.of_cards(cards_that(test, source))) and any(found):
            return found
    elif about_cards(test) and len(test.sources) == 2 and (found := by_ranks(test, source)):
        return found
    match test:
        case Node(
            "chain",
            (Node("<=", (Node("min", (ends,)), own)), Node("<=", (_, Node("max", (same,))))),
        ) if ends == same and source not in ends.sources and own_fact(own, source):
            return whose_is(own.value, f"between {noun(ends)}, or equal to either")
        case Node("==" | "!=", (Node(kind="truth") as one, Node(kind="truth") as two)):
            first, second = _simple(one, source), _simple(two, source)
            if first and second:
                if test.op == "==":
                    return that_is(f"both {first.state()} and {second.state()}, or neither")
                return that_is(f"either {first.state()} or {second.state()}, but not both")
            if first and source not in two.sources:
                when = claim(two if test.op == "==" else negated(two))
                return that_is(f"{first.state()} exactly when {when}")
        case Node("any" | "all", (Node("for", (items, each), name),)) if (
            each.sources == {source, name} and source not in items.sources
        ):
            # "higher than it", for all of them, is "higher than each of them".
            if (kind := _simple(each, source)) and kind.tail.endswith(" it"):
                how_many = "each" if test.op == "all" else "at least one"
                them = f"{how_many} of {_those(items, (), name)}"
                if " it " not in kind.tail and " its " not in kind.tail:
                    return kind._replace(tail=kind.tail[:-2] + them, said=kind.state()[:-2] + them)
        case Node("==", (Node("%", (one, two)), Node("const", value=0))) if one.op == two.op == ".":
            if own_fact(one, source):
                return whose_is(one.value, f"a multiple of {noun(two)}")
            if own_fact(two, source):
                return whose_is(two.value, f"a factor of {noun(one)}")
        case Node("not", (Node("any" | "all" as op, (Node("for", (items, each), name),)),)):
            loop = Node("for", (items, negated(each)), name)
            return quality(Node("all" if op == "any" else "any", (loop,)), source)
        case Node("not", (inner,)) if inner.op in OPPOSITES or inner.op == "not":
            return quality(negated(inner), source)
        case Node("and" | "chain", parts):
            kinds = [quality(part, source) for part in parts]
            whole = Quality()
            for kind in kinds:
                if not kind or has_or(kind.state()):
                    return None
                whole = whole.merged(kind)
            return whole
        case Node("or", parts):
            options = [kind for part in parts if (kind := quality(part, source))]
            if len(options) == len(parts) and all(kind.stands_alone() for kind in options):
                return that_is(either([kind.state() for kind in options]))
        case Node("==" | "!=", (left, right)):
            if source in right.sources:
                left, right = right, left
            if source not in right.sources:
                return _equal_to(left, right, source, test.op == "==")
        case Node("in" | "not in", (left, items)) if source not in items.sources:
            return _found_in(left, items, source, test.op == "in")
    return None


def _simple(test: Node, source: str | int) -> Quality | None:
    """The test's quality, if it has no conjunction that the words around it could catch on."""
    kind = quality(test, source)
    return None if not kind or has_or(kind.state()) or " and " in kind.state() else kind


def _equal_to(left: Node, right: Node, source: str | int, same: bool) -> Quality | None:
    if left.kind == "card" and left.sources == {source}:
        return that_is(_not(f"the same card as {noun(right)}", not same))
    if not (fact := own_fact(left, source)):
        return None
    if right.op == "opposite":
        right, same = right.args[0], not same
    if right.op == "." and right.value == fact:
        return matching(fact, noun(right.args[0]), same)
    if right.op == "after" and same:
        match right.args:
            case Node(".", (Node("last"),)), Node("list", cycle):
                order = f"{', '.join(map(noun, cycle))}, and back to {noun(cycle[0])}"
                return Quality(tail=f"of the next {fact} in the order {order}")
        return Quality(tail=f"of {noun(right)}")
    return whose_is(fact, _not(noun(right), not same))


def _found_in(left: Node, items: Node, source: str | int, present: bool) -> Quality | None:
    fact = own_fact(left, source)
    if left.kind == "card" and left.sources == {source} and items.op in ("line", "slice"):
        return that_is(_among(items, present))
    if fact and items.op == "for" and not items.args[2:] and items.args[1].value == fact:
        return whose_is(fact, _among(items.args[0], present))
    return None


def _among(cards: Node, present: bool) -> str:
    if cards.op == "line":
        return "already in the line" if present else "not yet in the line"
    return _not(_where(cards), not present)


def _where(cards: Node) -> str:
    return "in the line" if cards.op == "line" else f"among {noun(cards)}"


def claim(test: Node) -> Claim:
    """The test as a statement."""
    match test:
        case Node("==" | "!=", (Node(".", _, fact), Node(".", _, same))) if (
            test.sources == {-1, -2} and fact == same and FACTS[fact].kind != "truth"
        ):
            verb = "have the same" if test.op == "==" else "differ in"
            return Claim("the last two cards", f"{verb} {fact}")
    source = min(test.sources, key=prominence, default="line")
    if source not in ("line", "position") and (kind := quality(test, source)):
        return Claim(card_name(source), f"is {kind.state()}")
    no = test.op == "not"
    inner = test.args[0] if no else test
    match inner:
        case Node(op) if no and (op in OPPOSITES or op == "not"):
            return claim(negated(inner))
        case Node("chain", parts) if no:
            return claim(negated(Node("and", parts)))
        case Node("and" | "or" | "chain", parts) if not no:
            texts = [_grouped(part, inner.op) for part in parts]
            return Claim("", either(texts, "or" if inner.op == "or" else "and"))
        case Node("odd" | "even" as op, args) if no:
            return claim(Node("odd" if op == "even" else "even", args))
        case Node("odd" | "even" | "prime" | "square" as op, (number,)):
            return _is(number, "a square number" if op == "square" else op, no)
        case Node(".", (card,), fact):
            return _is(card, "a face card" if fact == "face" else fact, no)
        case Node("any" | "all" as op, (Node("for", (items, each, *tests), name),)):
            some, every = "none" if no else "at least one", _not("every one", no)
            subject = f"{some if op == 'any' else every} of {_those(items, tests, name)}"
            kind = quality(each, name)
            return Claim(subject, f"is {kind.state()}" if kind else f"is such that {claim(each)}")
        case Node("any" | "all" as op, (Node("list", parts),)):
            joined = Node("or" if op == "any" else "and", parts)
            return claim(negated(joined) if no else joined)
        case Node("if", (question, yes, otherwise)) if not no:
            choice = f"{claim(yes)} if {claim(question)}, and otherwise {claim(otherwise)}"
            return Claim("", f"({choice})")
        case Node(op, (left, right)) if op in COMPARISONS:
            return _compared(op, left, right)
        case Node("const"):
            return Claim("", "anything holds" if inner.value != no else "nothing holds")
    return Claim("", f"`{inner}` is {'false' if no else 'true'}")


def _not(words: str, no: bool) -> str:
    return f"not {words}" if no else words


def _is(subject: Node, state: str, no: bool = False) -> Claim:
    return Claim(noun(subject), f"is {_not(state, no)}")


def _grouped(part: Node, outer: str) -> str:
    """One part of an `and` or an `or`, in brackets if it has the other word in it."""
    text = str(claim(part))
    return f"({text})" if (" and " in text if outer == "or" else " or " in text) else text


def _compared(op: str, left: Node, right: Node) -> Claim:
    if left.op == "const" and op in _MIRRORED:
        op, left, right = _MIRRORED[op], right, left
    if left.kind == right.kind == "truth" and op in ("==", "!="):
        if right.op == "const":
            return claim(left if right.value == (op == "==") else negated(left))
        how_many = "both or neither" if op == "==" else "just one"
        return Claim("", f"{how_many} of these holds ({claim(left)}; {claim(right)})")
    plain = right.op == "const" and type(right.value) is int
    match left:
        case Node("%", (number, n)) if (
            right.op == "%" and right.args[1] == n and op in ("==", "!=")
        ):
            same = "the same remainder as" if op == "==" else "a different remainder from"
            rest = f"leaves {same} {noun(right.args[0])}, when each is divided by {noun(n)}"
            return Claim(noun(number), rest)
        case Node("index", (order, item)) if right.op == "index" and right.args[0] == order:
            if op in _ORDER and order.op == "list":
                rest = f"{_ORDER[op]} {noun(right.args[1])} in the order"
                return Claim(noun(item), f"comes {rest} {', '.join(map(noun, order.args))}")
        case Node("count") if right.op == "count" and op in ("<", ">"):
            if (these := _counted(left)) and (those := _counted(right)):
                amount = "more" if op == ">" else "fewer"
                return Claim("the line", f"holds {amount} {these} than {those}")
        case Node("%", (number, Node("const", value=int(n)))) if not right.sources and 1 < n <= 100:
            wanted = answer(compiled(right), {})
            hits = [r for r in range(n) if wanted is not None and COMPARISONS[op](r, wanted)]
            return Claim(noun(number), phrases.of_remainders(hits, n, number.op == "position"))
        case Node("%", (number, divisor)) if plain and right.value == 0 and op in ("==", "!="):
            return _is(number, f"a multiple of {noun(divisor)}", no=op == "!=")
        case Node("streak", (Node("for", (Node("line"), Node(".", _, fact))),)) if (
            plain and op in (">=", ">", "<", "<=") and FACTS[fact].kind != "truth"
        ):
            run = right.value + 1 if op in (">", "<=") else right.value
            if run > 1:
                verb = "ends" if ">" in op else "does not end"
                return Claim("the line", f"{verb} in at least {spelled(run)} cards of one {fact}")
        case Node("count") if plain:
            if (these := _counted(left)) and op != "!=" and right.value > 1:
                amount = _RELATIONS[op].replace("less", "fewer") or "exactly "
                verb = "already holds" if "card" in left.sources else "holds"
                return Claim("the line", f"{verb} {amount}{right.value} {these}")
        case Node("len", (Node("line"),)) if plain and op == "<" and right.value > 1:
            short = "is just the starter" if right.value == 2 else f"has fewer than {right} cards"
            return Claim("the line", short)
    if right.op == "list" and op in ("in", "not in"):
        options = listed(map(noun, right.args), "or")
        return _is(left, options, no=op != "in")
    return _is(left, _RELATIONS[op] + noun(right))


def _counted(count: Node) -> str | None:
    """The cards that a count over the whole line counts."""
    match count.args:
        case (Node("for", (Node("line"), each), name),) if kind := quality(each, name):
            return plural(kind)
    return None


def _those(items: Node, tests: Sequence[Node], name: str) -> str:
    """The items of a loop that pass its tests."""
    every = "the cards in the line" if items.op == "line" else noun(items)
    if not tests:
        return every
    test = tests[0] if len(tests) == 1 else Node("and", tuple(tests))
    if not (kind := quality(test, name)):
        return f"{every} for which {claim(test)}"
    plain = plural(kind._replace(tail=""))
    tail = plural(kind).removeprefix(plain).strip()
    tail = f"that are {tail}" if tail.startswith("from") else tail
    return f"the {plain} {_where(items)} {tail}".strip()


def noun(node: Node) -> str:
    """The value of a node, as a noun phrase."""
    if node.place is not None:
        return card_name(node.place)
    if node.kind == "truth" and node.op != "const":
        return f"(1 if {claim(node)}, else 0)"
    match node:
        case Node("card" | "var"):
            return card_name(node.value or "card")
        case Node("const", kind="card"):
            return f"the {node.value.name}"
        case Node("const"):
            return str(node)
        case Node("position"):
            return "the new card's position"
        case Node("line"):
            return "the line"
        case Node(".", (card,), fact):
            return whose(noun(card), fact)
        case Node("list", items):
            return listed(map(noun, items))
        case Node("range", value=numbers):
            if numbers.step == 1:
                return f"the numbers from {numbers[0]} to {numbers[-1]}"
        case Node("slice", (Node("line"),), (int(start), None, None)) if start < -1:
            return f"the last {spelled(-start)} cards"
        case Node("slice", (Node("line"),), (None | 0, int(stop), None)) if stop > 1:
            return f"the first {spelled(stop)} cards"
        case Node("slice", (Node("line"),), (1, None, None) | (None, -1, None)):
            return f"the cards {'after the starter' if node.value[0] else 'before the last'}"
        case Node("for", (items, each, *tests), name):
            those = _those(items, tests, name)
            if fact := own_fact(each, name):
                return f"the {'parities' if fact == 'parity' else fact + 's'} of {those}"
            return those if each.op == "var" else f"{noun(each)}, for each of {those}"
        case Node("if", (question, yes, no)):
            return f"({noun(yes)} if {claim(question)}, otherwise {noun(no)})"
    return _worked_out(node) or f"`{node}`"


def _term(node: Node) -> str:
    """A noun that stands inside other arithmetic."""
    plain = node.op in (".", "const", "position", "var", "if") or node.kind == "truth"
    return noun(node) if plain else f"({noun(node)})"


def _worked_out(node: Node) -> str | None:
    match node:
        case Node("+" | "-" as op, (left, right)):
            first = noun(left) if left.op in ("+", "-") else _term(left)
            return f"{first} {_SIGNS[op]} {_term(right)}"
        case Node("*", (Node("const", value=2), other) | (other, Node("const", value=2))):
            return f"twice {_term(other)}"
        case Node("/", (whole, Node("const", value=2))):
            return f"half of {_term(whole)}"
        case Node(op, (left, right)) if op in _SIGNS:
            return f"{_term(left)} {_SIGNS[op]} {_term(right)}"
        case Node("//", (left, right)):
            return f"{_term(left)} divided by {_term(right)} (rounded down)"
        case Node("%", (left, right)):
            return f"the remainder when {noun(left)} is divided by {noun(right)}"
        case Node("negative", (inner,)):
            return f"minus {_term(inner)}"
        case Node("abs", (Node("-", (left, right)),)) | Node("distance", (left, right)):
            return f"the gap between {_term(left)} and {_term(right)}"
        case Node("abs", (inner,)):
            return f"the size of {_term(inner)}"
        case Node("int", (inner,)):
            return noun(inner) if inner.kind == "truth" else f"the whole part of {_term(inner)}"
        case Node("steps", (left, right)):
            return f"the number of steps up from {noun(left)} to {noun(right)} (ace follows king)"
        case Node("wrap", (inner,)):
            return f"{noun(inner)} (going round: 14 counts as 1, and 0 as 13)"
        case Node("opposite", (inner,)):
            return f"the opposite of {noun(inner)}"
        case Node("after", (value, Node("list", cycle))):
            order = ", ".join(map(noun, (*cycle, cycle[0])))
            owner = noun(value).removesuffix(f" {value.kind}")
            return f"the {value.kind} that comes after {owner} in the cycle {order}"
        case Node("index", (items, item)):
            return f"the place of {noun(item)} in the order {noun(items)} (counting from 0)"
        case Node("count" | "sum", (Node("for", (items, each, *tests), name),)) if (
            each.kind == "truth"
        ):
            return f"the number of {_those(items, [*tests, each], name).removeprefix('the ')}"
        case Node("sum" | "min" | "max" as op, (Node("for", (items, each, *tests), name),)) if (
            fact := own_fact(each, name)
        ):
            what = {"sum": f"sum of the {fact}s", "min": f"lowest {fact}", "max": f"highest {fact}"}
            plain = items.op == "line" and not tests
            where = "in the line" if plain else f"of {_those(items, tests, name)}"
            return f"the {what[op]} {where}"
        case Node("sum", (items,)):
            return f"the sum of {noun(items)}"
        case Node("min" | "max" as op, (items,)):
            pair = items.op == "list" and len(items.args) == 2
            word = {"min": "low", "max": "high"}[op] + ("er" if pair else "est")
            return f"the {word} of {noun(items)}"
        case Node("len", (Node("line"),)):
            return "the number of cards in the line"
        case Node("len", (Node("set", (items,)),)):
            things = noun(items).removeprefix("the ").replace(" of the cards in ", " in ", 1)
            return f"the number of different {things}"
        case Node("len", (items,)):
            return f"the number of {noun(items).removeprefix('the ')}"
        case Node("set" | "sorted" as op, (items,)):
            return noun(items) + (" in order" if op == "sorted" else "")
        case Node("streak", (Node("for", (Node("line"), each), name),)):
            if fact := own_fact(each, name):
                return f"the length of the run of one {fact} that ends the line"
            if kind := quality(each, name):
                return (
                    f"the length of the run that ends the line (all {plural(kind)}, or all others)"
                )
    return None
