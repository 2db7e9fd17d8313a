# Tiles and grids: rows plus columns to go. Inadmissible with 8 moves.
kind: manhattan
