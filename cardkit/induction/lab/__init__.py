"""The rule lab, with no screen. Start with plays_and_guesses.py.

plays_and_guesses  what a student may do, and the record of it; evidence.py has its entries
investigation      that record with a coach and a saved text (handin_text.py)
coach_analysis     a learner that follows the plays and scores them, for the debrief
quiz               the cards for "Test me"
machine_guesser    the machine's side of the reverse game
doubter            its learner, after a wrong guess
"""
