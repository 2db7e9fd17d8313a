"""A research harness for state-space search."""
