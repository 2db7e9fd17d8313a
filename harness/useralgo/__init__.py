"""Runs a search that a user has written in plain Python."""
