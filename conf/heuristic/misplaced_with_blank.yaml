# Tiles: this version also counts the blank, so it is not admissible.
kind: misplaced_with_blank
