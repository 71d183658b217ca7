"""`cardkit grade`: from a pile of notebooks to marks, feedback and a filled gradebook."""
