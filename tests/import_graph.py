"""Which of cardkit's files import which. Late imports count, and so do those only for typing."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[1]
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in sorted(ROOT.glob("cardkit/**/*.py"))
}


def imports(module):
    """The modules, ours or not, that a file names in its imports."""
    found = set()
    for node in ast.walk(ast.parse(FILES[module].read_bytes())):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "Write imports in full."
            names = [f"{node.module}.{alias.name}" for alias in node.names]
            found |= {name if name in FILES else node.module for name in names}
    return found


def circles(graph):
    """The largest groups of files in which each can be reached from each other."""
    reach = {}
    for start in graph:
        reach[start], waiting = set(), [start]
        while waiting:
            new = graph[waiting.pop()] & graph.keys() - reach[start]
            reach[start] |= new
            waiting += new
    groups = {frozenset(b for b in reach[a] if a in reach[b]) for a in graph}
    return sorted(sorted(group) for group in groups if group)
