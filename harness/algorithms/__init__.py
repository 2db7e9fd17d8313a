"""The algorithms, one in each file. A file has the name that `algo=` gives it."""
