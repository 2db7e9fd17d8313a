# Tiles: counts the blank too. Inadmissible.
kind: misplaced_with_blank
