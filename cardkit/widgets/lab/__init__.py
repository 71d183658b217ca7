"""The rule lab: one student against a secret rule, the reverse game, and a referee for a class."""
