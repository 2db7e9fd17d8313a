# Tiles: how many are not in their goal cells.
kind: misplaced
