"""The rule language: reading its text, running it, and working out what a rule remembers."""
