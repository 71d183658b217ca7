"""Reading rule text into a tree. Python parses the text, but never runs it."""

import ast
from itertools import pairwise

from cardkit.card import Card, Suit
from cardkit.errors import CardkitError, did_you_mean, listed, quoted
from cardkit.induction.language import type_checks as kinds
from cardkit.induction.language.syntax import EXAMPLE, MAX_DEPTH, MAX_LENGTH, TOO_DEEP, Source
from cardkit.induction.language.tree import LONG, Node
from cardkit.induction.language.type_checks import Misfit, as_kind, constant, fact
from cardkit.induction.language.vocabulary import CONSTANTS, FACTS, FUNCTIONS, NAMES, standard

MAX_NUMBER = 1_000_000
MAX_RESULT = 10**10
MAX_RANGE = 1000
MAX_REACH = 100
MAX_COST = 50_000

LINE = Node("line", kind="list of card", length=LONG)
_NAMED = {
    **{name: Node(name, kind="card") for name in ("card", "last", "first")},
    "line": LINE,
    "position": Node("position", kind="number", size=LONG),
}
_SIGNS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//"},
    **{ast.Mod: "%", ast.Pow: "**", ast.Eq: "==", ast.Is: "==", ast.NotEq: "!=", ast.IsNot: "!="},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.In: "in", ast.NotIn: "not in"},
}
_LETTERS = {"a": "ace", "j": "jack", "q": "queen", "k": "king"}
_LETTERS |= {suit[0]: str(suit) for suit in Suit}


def read(text: str) -> Node:
    """The tree of a rule, or a CardkitError that points at the mistake."""
    source = Source(text)
    syntax = source.read()
    tree = _Reader(source).read(syntax)
    if tree.kind != "truth":
        raise source.mistake(syntax, str(kinds.not_a_test(tree)))
    if len(str(tree)) > MAX_LENGTH:
        raise CardkitError(f"Written out, that rule is too long: over {MAX_LENGTH:,} characters.")
    return tree


class _Reader:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.variables: dict[str, Node] = {}

    def read(self, syntax: ast.expr) -> Node:
        try:
            node = self.build(syntax)
        except Misfit as misfit:
            raise self.source.mistake(syntax, str(misfit)) from None
        if node.depth > MAX_DEPTH:
            raise CardkitError(TOO_DEEP)
        if node.size > MAX_RESULT:
            raise self.source.mistake(syntax, "This could be too large a number. Keep sums small.")
        if node.cost > MAX_COST:
            raise self.source.mistake(syntax, "This is too much work for a rule. Use fewer loops.")
        return node

    def test(self, syntax: ast.expr) -> Node:
        """Read a yes-or-no test. As in Python, a number that is worked out means "is not 0"."""
        node = self.read(syntax)
        if node.kind == "truth":
            return node
        if node.kind == "number" and node.op not in ("const", "."):
            return Node("!=", (node, constant("number", 0)))
        raise self.source.mistake(syntax, str(kinds.not_a_test(node)))

    def build(self, syntax: ast.expr) -> Node:
        match syntax:
            case ast.Constant(int(number) | float(number)):
                if number > MAX_NUMBER:
                    raise Misfit(f"That number is too large. Use at most {MAX_NUMBER:,}.")
                return constant("number", int(n) if (n := round(number, 6)) % 1 == 0 else n)
            case ast.Constant(str(text)):
                return _quotation(text.strip())
            case ast.Name(name):
                return self.name(name)
            case ast.Attribute(owner, name):
                return self.attribute(syntax, owner, name)
            case ast.BoolOp(op, values):
                return Node("and" if isinstance(op, ast.And) else "or", (*map(self.test, values),))
            case ast.UnaryOp(ast.Not(), inner):
                return Node("not", (self.test(inner),))
            case ast.UnaryOp(ast.UAdd(), inner):
                return as_kind(self.read(inner), "number")
            case ast.UnaryOp(ast.USub(), inner):
                node = as_kind(self.read(inner), "number")
                if node.op == "const":
                    return constant("number", -node.value)
                return Node("negative", (node,), None, "number", node.size)
            case ast.BinOp(left, op, right) if type(op) in _SIGNS:
                return kinds.arithmetic(_SIGNS[type(op)], self.read(left), self.read(right))
            case ast.BinOp(_, ast.BitXor()):
                raise Misfit("Write ** for a power, or (A) != (B) for 'one but not both'.")
            case ast.Compare():
                return self.comparison(syntax)
            case ast.IfExp(question, yes, no):
                answers = self.read(yes), self.read(no)
                return kinds.one_of("if", (self.test(question), *answers), answers)
            case ast.Tuple(items) | ast.List(items):
                return kinds.list_of([*map(self.read, items)])
            case ast.Set(items):
                return kinds.call("set", [kinds.list_of([*map(self.read, items)])])
            case ast.GeneratorExp(each, loops) | ast.ListComp(each, loops):
                return self.loop(each, loops)
            case ast.SetComp(each, loops):
                return kinds.call("set", [self.loop(each, loops)])
            case ast.Subscript(owner, index):
                return self.subscript(owner, index)
            case ast.Call(function, args, []):
                return self.call(function, args)
            case ast.Dict():
                raise Misfit("Say what to look up in this table: {...}[last.suit]")
        raise Misfit(f"The rule language has nothing like this. A rule looks like: {EXAMPLE}")

    def name(self, name: str) -> Node:
        if name in self.variables:
            return self.variables[name]
        if (word := standard(name)) in _NAMED:
            return _NAMED[word]
        if word in CONSTANTS or word in ("a", "j", "q", "k"):
            return constant(*CONSTANTS[_LETTERS.get(word, word)])
        if word in FACTS:
            return fact(_NAMED["card"], word)
        if word in FUNCTIONS:
            raise Misfit(f"Use {word} like this: {FUNCTIONS[word].example}")
        hint = did_you_mean(name, [*self.variables, *NAMES, *CONSTANTS, *FACTS])
        hint = hint or f" A rule speaks of {listed(NAMES)}."
        raise Misfit(f"The rule language has no word {quoted(name)}.{hint}")

    def attribute(self, syntax: ast.expr, owner: ast.expr, name: str) -> Node:
        word = standard(name)
        if isinstance(owner, ast.Name) and owner.id in ("suit", "color") and word in CONSTANTS:
            return constant(*CONSTANTS[word])  # Suit.HEARTS, as in Python
        card = self.read(owner)
        if card.op == "." and word in FACTS and (card.value, word) in _OF_A_FACT:
            card = card.args[0]
        if word in FACTS:
            return fact(card, word)
        if word in CONSTANTS and card.kind == "card":
            return kinds.comparison("==", card, constant(*CONSTANTS[word]))
        hint = did_you_mean(name, FACTS) or f" Choose from {listed(FACTS, 'or')}."
        raise self.source.mistake(syntax, f"A card has no {quoted(name)}.{hint}", tail=len(name))

    def comparison(self, syntax: ast.Compare) -> Node:
        signs = [_SIGNS[type(op)] for op in syntax.ops]
        sides = [*map(self.read, (syntax.left, *syntax.comparators[:-1]))]
        final = syntax.comparators[-1]
        if signs in (["=="], ["!="]) and isinstance(final, ast.Name):
            # "card is face", "position is even"
            word, test = standard(final.id), None
            if word in ("odd", "even", "prime", "square") and sides[0].kind == "number":
                test = kinds.call(word, sides)
            elif word in FACTS and FACTS[word].kind == "truth" and sides[0].kind == "card":
                test = fact(sides[0], word)
            elif word in ("face", "high", "low") and sides[0].value == "rank":
                test = fact(sides[0].args[0], word)
            if test:
                return test if signs == ["=="] else Node("not", (test,))
        pairs = pairwise([*sides, self.read(final)])
        links = [kinds.comparison(sign, *pair) for sign, pair in zip(signs, pairs, strict=True)]
        if len(links) == 1:
            return links[0]
        joined = all(a.args[1] == b.args[0] for a, b in pairwise(links))
        return Node("chain" if joined else "and", tuple(links))

    def loop(self, each: ast.expr, loops: list[ast.comprehension]) -> Node:
        match loops:
            case [ast.comprehension(ast.Name(name) as target, over, tests, 0)]:
                if name in (*NAMES, *CONSTANTS, *FACTS, *self.variables):
                    hint = f"{name!r} means something already. Pick another name, such as c or x."
                    raise self.source.mistake(target, hint)
                items = self.read(over)
                self.variables[name] = kinds.variable(name, items)
                node = kinds.loop(name, items, self.read(each), *map(self.test, tests))
                del self.variables[name]
                return node
        raise Misfit("A loop has one 'for' and one name: any(c.face for c in line)")

    def subscript(self, owner: ast.expr, index: ast.expr) -> Node:
        if isinstance(owner, ast.Dict):
            if None in owner.keys:
                raise Misfit("Write the table out in full.")
            keys = [self.read(key) for key in owner.keys if key]
            return kinds.table(self.read(index), keys, [*map(self.read, owner.values)])
        items = kinds.as_list(self.read(owner))
        if isinstance(index, ast.Slice):
            ends = index.lower, index.upper, index.step
            start, stop, step = (self.whole(end) if end else None for end in ends)
            _check_reach(start or 0, stop or 0)
            if step == 0:
                raise Misfit("A slice cannot go in steps of 0.")
            length = items.length
            if kinds.item_kind(items) == "card" and (step or 1) > 0:
                if start is not None and start < 0:
                    length = -start
                elif stop is not None and stop >= 0:
                    length = max(stop, 1)
            return Node("slice", (items,), (start, stop, step), items.kind, items.size, length)
        at = as_kind(self.read(index), "number")
        if at.op == "const" and isinstance(at.value, float):
            raise Misfit("A place in a list is a whole number.")
        if at.op == "const":
            _check_reach(at.value)
            if items.op == "list" and not -len(items.args) <= at.value < len(items.args):
                raise Misfit(f"This list has no place {at.value}. Places count from 0.")
        if items.op == "line" and at.op == "const" and at.value in (-1, 0):
            return _NAMED["last" if at.value else "first"]
        return Node("item", (items, at), None, kinds.item_kind(items), items.size, items.length)

    def whole(self, syntax: ast.expr) -> int:
        node = self.read(syntax)
        if node.op != "const" or type(node.value) is not int:
            raise self.source.mistake(syntax, "This must be a plain whole number, such as -3.")
        return node.value

    def call(self, function: ast.expr, args: list[ast.expr]) -> Node:
        match function, args:
            case ast.Attribute(owner, "index"), [item]:
                return kinds.call("index", [self.read(owner), self.read(item)])
            case ast.Attribute(owner, "count"), [item]:
                return self.count(self.read(owner), self.read(item))
            case ast.Attribute(), []:
                return self.read(function)  # card.is_red()
            case ast.Name(name), _:
                return self.named_call(function, standard(name), args)
        raise Misfit(f"This cannot be called. The functions are {listed(sorted(FUNCTIONS))}.")

    def named_call(self, function: ast.expr, name: str, args: list[ast.expr]) -> Node:
        match name, args:
            case "range", [_] | [_, _] | [_, _, _]:
                ends = [*map(self.whole, args)]
                zero_step = len(ends) == 3 and ends[2] == 0
                if zero_step or not 0 < len(numbers := range(*ends)) <= MAX_RANGE:
                    raise Misfit(f"A range must hold from 1 to {MAX_RANGE:,} numbers.")
                size = max(map(abs, ends))
                return Node("range", (), numbers, "list of number", size, len(numbers))
            case "count" | "streak", [ast.Name(word)] if standard(word) in FACTS:
                each = self.spare(LINE)
                return kinds.call(name, [kinds.loop(each.value, LINE, fact(each, standard(word)))])
        given = [*map(self.read, args)]
        if name == "count" and len(given) == 1 and not kinds.item_kind(given[0]):
            return self.count(LINE, given[0])
        if name in FACTS and len(given) == 1 and (given[0].kind == "card" or name not in FUNCTIONS):
            return fact(given[0], name)  # color(card)
        if name not in FUNCTIONS:
            hint = did_you_mean(name, FUNCTIONS)
            hint = hint or f" Choose from {listed(sorted(FUNCTIONS), 'or')}."
            raise self.source.mistake(function, f"There is no function {quoted(name)}.{hint}")
        return kinds.call(name, given)

    def count(self, items: Node, wanted: Node) -> Node:
        """How many of the items match: count(hearts), count(card.rank), line.count(card)."""
        each = self.spare(items, wanted)
        if wanted.kind == "truth" and each.kind == "card":
            raise Misfit(f"Use count like this: {FUNCTIONS['count'].example}")
        own = fact(each, "value") if wanted.value == "value" and each.kind == "card" else each
        test = kinds.comparison("==", own, wanted)
        return kinds.call("count", [kinds.loop(each.value, items, test)])

    def spare(self, items: Node, *inside: Node) -> Node:
        """A variable for a loop that the writer did not spell out."""
        taken = {*self.variables, *(n.value for top in inside for n in top.walk() if n.op == "for")}
        name = "c"
        while name in taken:
            name += "c"
        return kinds.variable(name, items)


# card.rank.odd and card.suit.color say the same as card.odd and card.color.
_OF_A_FACT = {
    *(("rank", word) for word in ("odd", "even", "prime", "parity", "high", "low", "face")),
    *(("suit", word) for word in ("color", "red", "black")),
}


def _check_reach(*places: int) -> None:
    if max(map(abs, places)) > MAX_REACH:
        raise Misfit(f"That is too far along. Use a place from -{MAX_REACH} to {MAX_REACH}.")


def _quotation(text: str) -> Node:
    if (word := _LETTERS.get(text) or standard(text)) in CONSTANTS:
        return constant(*CONSTANTS[word])
    if text in map(str, range(2, 11)):
        return constant("number", int(text))
    try:
        if (card := Card.parse(text)).suit:
            return constant("card", card)
    except CardkitError:
        pass
    hint = did_you_mean(text, CONSTANTS)
    raise Misfit(f"{quoted(text)} is not a suit, a color, a rank or one of the 52 cards.{hint}")
