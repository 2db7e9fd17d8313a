"""Takes a heuristic as it is written: its arguments, and the form of its boards."""
