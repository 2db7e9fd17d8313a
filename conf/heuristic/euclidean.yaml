# Grids: the length of the straight line to the goal.
kind: euclidean
