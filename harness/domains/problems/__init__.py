"""Search problems that are written as Python classes."""
