"""The heuristics for Python problems, one in each file."""
