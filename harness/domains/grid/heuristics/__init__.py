"""The heuristics for maps, one in each file."""
