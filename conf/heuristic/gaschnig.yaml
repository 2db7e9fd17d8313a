# Tiles: the moves needed if any tile could jump to the blank.
kind: gaschnig
