# Tiles: the number of tiles that are not in their goal cells.
kind: misplaced
