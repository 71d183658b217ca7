"""What a person sees and may do, as HTML and actions. Nothing here knows of Jupyter.

A screen is one shared state (shared_state.py) and any number of viewers (viewer.py), each with a
role. A transport, such as cardkit.widgets, carries a viewer's HTML out and its actions in.
Every screen is saved and resumed by saving_and_resuming.py.

table/        any game, round a table
lab/          the rule lab, the reverse game and the referee
predictions/  predict first, then see
static/       the browser's script and style sheets, which style_sheets.py puts together
"""
