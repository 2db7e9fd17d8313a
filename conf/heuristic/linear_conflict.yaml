# Tiles: Manhattan, plus 2 for each tile that must leave its line.
kind: linear_conflict
