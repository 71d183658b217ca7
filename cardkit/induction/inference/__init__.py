"""What goes on inside a Learner. docs/learner.md is the guide.

Start with shortlist.py, which is Bayes' rule as it is done by hand. Then:

prior      the grammar: each form of rule, and how likely it is. Its parts are listed in near
           and far (clauses), questions and menus, and are written with terms and weights.
posterior  Bayes' rule over that grammar, once grammar.py has laid it out as arrays
clauses    the classes for the first of the words below; tables.py has most of the others

clause     a yes-or-no test of a card against the line, such as `card.rank > last.rank`
condition  one clause, or two or three joined by and, or, or if-else
menu       some conditions, each with its probability
question   clauses of which exactly one holds, such as the four suits of the last card
table      a rule: a question, and a condition for each of its branches
form       a question with a menu for each branch, and so a whole family of tables
"""
