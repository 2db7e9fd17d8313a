"""Looks for a small graph on which a user's search goes wrong, and for the cause."""
