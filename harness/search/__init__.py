"""The search loops, generic over a space and a heuristic."""
