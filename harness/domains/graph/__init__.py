"""Weighted graphs."""
