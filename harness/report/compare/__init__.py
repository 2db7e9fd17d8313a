"""Compares series of rows on the instances that they share."""
