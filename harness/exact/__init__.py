"""Exact distances, the tables made from them, and the checks that hold a search to them."""
