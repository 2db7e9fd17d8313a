"""A research harness for state-space search."""

__version__ = "0.1.0"
