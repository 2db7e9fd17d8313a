# Seeded 8-puzzles, evenly spread over optimal lengths.
kind: puzzle8
count: 100
seed: 0
goal: blank_last  # or blank_first, spiral, a board
move_order: ULRD  # the blank's
costs: unit  # of sliding a tile; or heavy (its number), inverse, sqrt
