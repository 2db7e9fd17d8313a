# Your own boards, 2x2 to 5x5.
kind: tiles
start: null  # one board, in quotes
path: null  # or a file of them
format: auto  # or boards; or pairs, if each start is followed by its goal
width: null  # square, unless given
height: null
goal: blank_last  # or blank_first, spiral, a board
move_order: ULRD  # the blank's
costs: unit  # of sliding a tile; or heavy (its number), inverse, sqrt
