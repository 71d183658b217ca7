"""Judging an answer. Start with checker.py, the `check` object of an exercise notebook."""
