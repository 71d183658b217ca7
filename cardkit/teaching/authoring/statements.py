"""Which statements of a notebook a piece of code depends on, so that it can run alone."""

import ast
import re
import symtable
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from cardkit.errors import CardkitError

SOLUTION, HIDDEN, SCHEME = "SOLUTION", "HIDDEN TESTS", "MARK SCHEME"
GENERATOR = re.compile(r"\w+ = [\w.]*\b(Random|default_rng|generator)\(.*\)")


@dataclass(frozen=True)
class Statement:
    cell: int
    node: ast.stmt
    text: str
    uses: frozenset[str]
    binds: frozenset[str]
    changes: frozenset[str]  # as in hand.append(card) or counts[rank] += 1
    solved: bool  # some of it is a solution
    hidden: bool  # only the instructor has it


def regions(source: str, marker: str) -> list[range]:
    """The lines, counted from 0, from each `### BEGIN marker` to its `### END marker`."""
    found = []
    for number, line in enumerate(source.split("\n")):
        # For nbgrader, any line with these words is a marker. A line with both is about them.
        words = re.findall(rf"(BEGIN|END) {marker}", line)
        words = words or re.findall(rf"(?i)^\s*[#=]+\s*(BEGIN|END)\s+{marker}S?\W*$", line)
        if len(words) == 1:
            found.append((number, words[0].upper()))
    if [word for _, word in found] != ["BEGIN", "END"] * (len(found) // 2):
        raise CardkitError(f"Each ### BEGIN {marker} needs one ### END {marker} after it.")
    return [range(a, b + 1) for (a, _), (b, _) in zip(found[::2], found[1::2], strict=True)]


def lines_in(source: str, *markers: str) -> set[int]:
    """The numbers of all the lines in the regions with these markers."""
    return {line for marker in markers for region in regions(source, marker) for line in region}


def parse(source: str) -> tuple[ast.Module, str]:
    """A cell's tree, and its text with IPython's magics left out."""
    try:
        return ast.parse(source), source
    except (SyntaxError, ValueError, RecursionError) as error:
        plain = "" if source.startswith("%%") else re.sub(r"(?m)^( *)[%!].*", r"\1pass", source)
        if plain == source:
            raise CardkitError(f"This is not Python: {error}.") from None
        return parse(plain)


def span(node: ast.stmt) -> range:
    """The lines of a statement, counted from 0, with any decorators."""
    first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
    return range(first - 1, node.end_lineno or node.lineno)


def replaced(source: str, node: ast.expr | ast.stmt, text: str) -> str:
    """Source with other text in place of one node. Columns count bytes."""
    lines = source.encode().split(b"\n")
    last = (node.end_lineno or node.lineno) - 1
    head, tail = lines[node.lineno - 1][: node.col_offset], lines[last][node.end_col_offset :]
    lines[node.lineno - 1 : last + 1] = [head + text.encode() + tail]
    return b"\n".join(lines).decode()


def as_typed(source: str, name: str) -> str | None:
    """The text that a cell gives to a name, with its backslashes: `\\times` is not a tab."""
    with suppress(CardkitError), warnings.catch_warnings(action="ignore"):
        tree, source = parse(source)
        match [node for node in tree.body if name in _names(node, ast.unparse(node))[1]]:
            case [*_, ast.Assign(value=ast.Constant(value=str(text)) as node)]:
                typed = ast.get_source_segment(source, node) or ""
                quoted = re.fullmatch(r"""(?s)("{3}|'{3}|"|')((?:(?!\1).)*)\1""", typed)
                if quoted and re.search(r"(?<!\\)\\(?!n(?!e\b|eq|u\b|ot))[a-z]", quoted[2]):
                    text = quoted[2]
                return textwrap.dedent(text).strip()
    return None


def statements(source: str, cell: int = 0, solved: bool = False) -> Iterator[Statement]:
    """The outermost statements of a cell."""
    tree, source = parse(source)
    lines = source.split("\n")
    solution, hidden = lines_in(source, SOLUTION), lines_in(source, HIDDEN, SCHEME)
    for node in tree.body:
        own = span(node)
        decorators = lines[own.start : node.lineno - 1]
        text = "\n".join([*decorators, ast.get_source_segment(source, node) or ""])
        uses, binds = _names(node, text)
        # A cell's last expression is there to be shown.
        on_show = node is tree.body[-1] and isinstance(node, ast.Expr)
        changes = frozenset() if on_show else uses & set(_changed(node))
        is_solved = solved or not solution.isdisjoint(own)
        yield Statement(cell, node, text, uses, binds, changes, is_solved, own[0] in hidden)


def _names(node: ast.stmt, text: str) -> tuple[frozenset[str], frozenset[str]]:
    """The global names that a statement uses, and those that it sets."""

    # Python 3.12 merges a comprehension's names into the scope around it; a generator's never are.
    class Apart(ast.NodeTransformer):
        def visit(self, part: ast.AST) -> ast.AST:
            part = self.generic_visit(part)
            if isinstance(part, ast.DictComp):
                return ast.GeneratorExp(ast.Tuple([part.key, part.value]), part.generators)
            if isinstance(part, ast.ListComp | ast.SetComp):
                return ast.GeneratorExp(part.elt, part.generators)
            return part

    try:
        top = symtable.symtable(ast.unparse(Apart().visit(ast.parse(text))), "<cell>", "exec")
    except SyntaxError as error:
        raise CardkitError(f"This is not Python: {error}.") from None
    binds = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
    uses = {s.get_name() for s in top.get_symbols() if s.is_referenced()}
    scopes = top.get_children()
    for scope in scopes:
        uses |= {s.get_name() for s in scope.get_symbols() if s.is_global()}
        scopes += scope.get_children()
    uses |= binds & set(_changed(node))
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        uses -= binds
    elif hasattr(node, "body"):  # a loop's own variables need no earlier value
        uses -= binds - set(_changed(node)) - _read_before_set(node)
    return frozenset(uses), frozenset(binds)


def _read_before_set(node: ast.AST) -> set[str]:
    """The names whose first mention needs an earlier value, as x does in `x = x + 1`."""
    mentions = []
    for part in ast.walk(node):
        if isinstance(part, ast.Assign):  # its right side is worked out first, however long
            targets = (name for target in part.targets for name in ast.walk(target))
            mentions += [(part.end_lineno, True, n.id) for n in targets if isinstance(n, ast.Name)]
        elif isinstance(part, ast.For):
            names = (name for name in ast.walk(part.target) if isinstance(name, ast.Name))
            mentions += [(part.lineno, True, name.id) for name in names]
        elif isinstance(part, ast.Name) and isinstance(part.ctx, ast.Load):
            mentions.append((part.lineno, False, part.id))
    is_set = {name: stored for _, stored, name in sorted(mentions, reverse=True)}
    return {name for _, stored, name in mentions if stored and not is_set[name]}


def _changed(node: ast.AST) -> Iterator[str]:
    """The names whose values a statement may change in place."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return
    target: ast.AST | None = None
    if isinstance(node, ast.AugAssign):
        target = node.target
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        target = node.value.func if isinstance(node.value.func, ast.Attribute) else None
    elif (isinstance(node, ast.Attribute) and node.attr in ("pop", "popleft", "popitem")) or (
        isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Store)
    ):
        target = node
    while isinstance(target, ast.Subscript | ast.Attribute):
        target = target.value
    if isinstance(target, ast.Name):
        yield target.id
    for child in ast.iter_child_nodes(node):
        yield from _changed(child)


def needed(wanted: Sequence[Statement], earlier: Sequence[Statement]) -> list[Statement]:
    """The wanted statements, after those among the earlier ones that they depend on."""
    modules = {n for s in earlier if isinstance(s.node, ast.Import) for n in s.binds}
    generators = {n for s in earlier if GENERATOR.fullmatch(s.text) for n in s.binds}
    late: set[str] = set()  # names that a function uses, but that are set below it
    while True:
        names, kept = set(late), []
        for number, statement in reversed(list(enumerate([*earlier, *wanted]))):
            affects = statement.binds | (statement.changes - modules)
            if not isinstance(statement.node, ast.FunctionDef):
                affects |= statement.uses & generators  # each draw moves a generator on
            if number >= len(earlier) or affects & names:
                kept.append(statement)
                may_not_run = isinstance(statement.node, ast.If | ast.While | ast.Try)
                names -= set() if may_not_run else statement.binds
                names = (names | statement.uses) - {"check"}
        missing = (names & {name for s in earlier for name in s.binds}) - late
        if not missing:
            return kept[::-1]
        late |= missing


def code(chosen: Sequence[Statement]) -> str:
    return "\n".join(statement.text for statement in chosen)
