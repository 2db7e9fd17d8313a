# Grids and graphs: a lower bound from the exact distances to a few landmark states.
kind: landmarks
count: 8
