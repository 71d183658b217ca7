"""The live class: screens on students' own devices, run by the teacher's kernel.

relay        serves the page in static/ and passes messages. It knows no game
link         the room's own thread, and its line to a relay
classroom    the room: who is in it, and what they are doing; lobby lets them in
activities/  a prediction, a puzzle, tables and a sample, each made of desks
store        keeps it all on the disk; panel is the teacher's screen
"""
