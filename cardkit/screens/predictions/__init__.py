"""Predict first, then see: for one student, or for a class's show of hands."""
