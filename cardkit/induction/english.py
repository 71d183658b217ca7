"""A rule in plain English."""

from cardkit.induction.tree import Node


def describe(tree: Node) -> str:
    return f"Play a card for which {tree}."
