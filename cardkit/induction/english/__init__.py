"""Rules in plain English. Start with `describe` in sentences.py; each uses those below it.

sentences  a whole rule, case by case: "After a red card, play a spade."
cases      a rule as a flat list of questions, each with the test that then applies
claims     a test as a statement, and a value as a noun: "the last card is red"
subjects   which cards a test is about, and what to call them
phrases    a set of cards or numbers: "an odd heart", "a multiple of 3"
"""
