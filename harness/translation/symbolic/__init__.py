"""Runs a Python function once for all states, by taking both sides of each branch and merging."""
