"""The search loops, with their OPEN and CLOSED lists. They serve any space and any heuristic."""
