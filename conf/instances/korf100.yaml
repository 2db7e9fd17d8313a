# Korf's 100 15-puzzles.
kind: korf100
move_order: ULRD  # the order in which the blank tries up, left, right and down
costs: unit  # the cost of sliding a tile: unit (1), heavy (its number), inverse or sqrt
