# Grids: the distance with 8 moves on an empty map.
kind: octile
