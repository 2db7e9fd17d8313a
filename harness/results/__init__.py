"""Rows of results, and the store that keeps them."""
