"""The pancake puzzle."""
