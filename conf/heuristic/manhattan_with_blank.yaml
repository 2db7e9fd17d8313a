# Tiles: this version also counts the blank, so it is not admissible.
kind: manhattan_with_blank
