"""The heuristics for sliding tiles, one in each file."""
