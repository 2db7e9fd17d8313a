# Grids: the straight line.
kind: euclidean
