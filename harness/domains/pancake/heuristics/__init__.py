"""The heuristics for pancakes, one in each file."""
