# Seeded boards.
kind: random_tiles
width: 3
height: null  # the width, unless given
scramble: null  # moves from the goal; null draws boards uniformly
count: 100
seed: 0
goal: blank_last  # or blank_first, spiral, a board
move_order: ULRD  # the blank's
costs: unit  # of sliding a tile; or heavy (its number), inverse, sqrt
