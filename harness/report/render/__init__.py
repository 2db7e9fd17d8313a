"""Turns results into a page, figures and tables."""
