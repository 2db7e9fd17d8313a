# Grids: the number of rows or of columns to the goal, whichever is larger.
kind: chebyshev
