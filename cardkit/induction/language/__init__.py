"""The rule language, in the order that a rule passes through it. Start with vocabulary.py.

vocabulary  the words, and what each one means
syntax      typed text to Python's syntax tree, with a caret under any mistake
reader      that to the rule's own tree (tree.py), checking that the parts fit (kinds.py)
compiler    the tree to a function that judges one card
masks       the tree to a function that judges all 52 at once
memory      what the rule must remember of a line, which makes comparison exact
"""
