"""From `cardkit assign`, through a pile of notebooks, to marks, feedback and a filled gradebook.

assign writes the copies, and its record is an assignment. grade calls the others in this order:

downloads    finds the files, and inbox reads their names
submissions  says whose they are, and versions what each is marked against
papers       marks them: watchdog minds a kernel for each, and doubts says what a person must see
by_hand      adds the instructor's marks, each to the answer that answer_ids says it was for
reports      writes the results, and gradebook fills the export
"""
