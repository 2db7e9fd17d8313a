# Tiles and grids: the rows plus the columns to the goal. It overestimates on a grid with 8 moves.
kind: manhattan
