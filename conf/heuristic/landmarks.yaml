# Grids and graphs: the triangle inequality on exact distances to a few states.
kind: landmarks
count: 8
