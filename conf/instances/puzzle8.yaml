# Random 8-puzzles, spread evenly over the lengths of their optimal solutions.
kind: puzzle8
count: 100
seed: 0
goal: blank_last  # or blank_first, spiral, a board
move_order: ULRD  # the order in which the blank tries up, left, right and down
costs: unit  # the cost of sliding a tile: unit (1), heavy (its number), inverse or sqrt
