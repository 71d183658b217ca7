"""Pictures of distributions, estimates and formulas. plot.py sets their style."""
