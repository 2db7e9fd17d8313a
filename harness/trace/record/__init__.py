"""Listens to a search, and writes down its steps."""
