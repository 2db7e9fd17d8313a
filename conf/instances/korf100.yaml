# Korf's 100 15-puzzles.
kind: korf100
move_order: ULRD  # the blank's
costs: unit  # of sliding a tile; or heavy (its number), inverse, sqrt
