"""Writing lessons: worksheet reads a solutions notebook, and build makes the students' copy."""
