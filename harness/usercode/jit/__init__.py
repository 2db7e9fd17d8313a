"""Numba's meaning of a user's function, for those who ask for it."""
