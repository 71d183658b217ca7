"""What can be worked out about a rule, mostly by searching the lines that it can produce."""
