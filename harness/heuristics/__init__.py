"""The heuristics that serve more than one domain, one in each file."""
