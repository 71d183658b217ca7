"""The rule lab: three widgets over cardkit.induction. Start with solo.py.

solo       `discover`: one student against a secret rule. page, drawers and coach draw it.
reverse    `be_dealer`: the student keeps the rule, and the machine guesses
referee    `referee`: a class with real cards
base       the class under all three, which saves and resumes
parts      the pack, the evidence and other things that all three draw
rule_form  stating a rule, from menus or by typing
"""
