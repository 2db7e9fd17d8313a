# The largest of several heuristics.
kind: max
of: null  # a list of names, or of FILE.py:NAME
