# Tiles and Hanoi: additive pattern databases.
kind: pdb
partition: auto  # tiles: sizes such as 7-8, or lists of tiles
reflect: true  # tiles: also look up the reflected board, where the goal allows
discs: null  # Hanoi: how many go in a pattern
