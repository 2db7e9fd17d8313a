"""The heuristics for permutation puzzles, one in each file."""
