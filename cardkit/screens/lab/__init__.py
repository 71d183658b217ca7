"""Three screens over cardkit.induction, each a shared state and a viewer.

solo     `discover`: a student, or a team, against a secret rule
reverse  `be_dealer`: the student keeps the rule, and the machine guesses
referee  `referee`: a class with real cards

All three build on lab_viewer.py and saved_games.py.
"""
