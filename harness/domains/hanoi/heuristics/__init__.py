"""The heuristics for the Towers of Hanoi, one in each file."""
