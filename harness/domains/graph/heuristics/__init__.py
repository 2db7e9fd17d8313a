"""The heuristics for explicit graphs, one in each file."""
