# All 181,440 solvable 8-puzzles.
kind: puzzle8_all
goal: blank_last  # or blank_first, spiral, a board
move_order: ULRD  # the order in which the blank tries up, left, right and down
costs: unit  # the cost of sliding a tile: unit (1), heavy (its number), inverse or sqrt
