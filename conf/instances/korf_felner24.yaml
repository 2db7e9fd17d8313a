# Korf and Felner's 50 24-puzzles.
kind: korf_felner24
move_order: ULRD  # the order in which the blank tries up, left, right and down
costs: unit  # the cost of sliding a tile: unit (1), heavy (its number), inverse or sqrt
