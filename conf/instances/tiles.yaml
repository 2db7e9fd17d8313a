# Your own boards, 2x2 to 5x5.
kind: tiles
start: null  # one board, in quotes
path: null  # or a file of them
format: auto  # or boards; or pairs, if each start is followed by its goal
width: null  # without it, the board is square
height: null
goal: blank_last  # or blank_first, spiral, a board
move_order: ULRD  # the order in which the blank tries up, left, right and down
costs: unit  # the cost of sliding a tile: unit (1), heavy (its number), inverse or sqrt
