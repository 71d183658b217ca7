"""What goes on inside a Learner. docs/learner.md is the guide.

Start with shortlist.py, which is Bayes' rule as it is done by hand. Then:

prior      the grammar: each form of rule, and how likely it is. Its parts are listed in
           last_card_clauses, whole_line_clauses, branch_questions and compound_conditions,
           which are written in the rule language, and given their shares by weighted_choices.
posterior  Bayes' rule over that grammar, once grammar_arrays has laid it out
suspects   for the reverse game: that posterior without the wrong guesses, and with the simple
           rules that fit given one of exception_clauses
clauses    the first of the words below, judged through line_readings; decision_tables has most
           of the others

clause     a yes-or-no test of a card against the line, such as `card.rank > last.rank`
condition  one clause, or two or three joined by and, or, or if-else
menu       some conditions, each with its probability
question   clauses of which exactly one holds, such as the four suits of the last card
table      a rule: a question, and a condition for each of its branches
form       a question with a menu for each branch, and so a whole family of tables
"""
