# Grids: the larger of the two offsets.
kind: chebyshev
