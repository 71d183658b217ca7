"""`cardkit site`: a course as static files, for students who install nothing."""
