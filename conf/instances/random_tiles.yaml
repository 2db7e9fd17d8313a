# Random sliding-tile boards.
kind: random_tiles
width: 3
height: null  # by default, the same as the width
scramble: null  # each start is this many random moves from the goal; null draws uniformly
count: 100
seed: 0
goal: blank_last  # or blank_first, spiral, a board
move_order: ULRD  # the order in which the blank tries up, left, right and down
costs: unit  # the cost of sliding a tile: unit (1), heavy (its number), inverse or sqrt
