"""From `cardkit assign`, through a pile of notebooks, to marks, feedback and a filled gradebook.

grade calls the others in this order: inbox finds the files, submissions says whose they are, papers
marks them (watchdog minds one kernel for each), by_hand adds the instructor's marks, and
reports writes the results.
"""
