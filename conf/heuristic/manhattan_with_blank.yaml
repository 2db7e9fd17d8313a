# Tiles: counts the blank too. Inadmissible.
kind: manhattan_with_blank
