"""The rule language, in the order that a rule passes through it. Start with vocabulary.py.

vocabulary        the words, and what each one means
syntax            typed text to Python's syntax tree, with a caret under any mistake
reader            that to the rule's own tree (tree.py), with type_checks on its parts
compiler          the tree to a function that judges one card
mask_compiler     the tree to a function that judges all 52 at once (lines_and_masks.py)
line_memory       what the rule must remember of a line, which makes comparison exact
text_or_function  a judge, which gives the verdicts of such a tree or of a Python function
"""
