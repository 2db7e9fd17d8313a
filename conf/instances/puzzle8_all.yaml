# All 181,440 solvable 8-puzzles.
kind: puzzle8_all
goal: blank_last  # or blank_first, spiral, a board
move_order: ULRD  # the blank's
costs: unit  # of sliding a tile; or heavy (its number), inverse, sqrt
