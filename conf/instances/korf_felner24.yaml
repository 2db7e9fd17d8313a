# Korf and Felner's 50 24-puzzles.
kind: korf_felner24
move_order: ULRD  # the blank's
costs: unit  # of sliding a tile; or heavy (its number), inverse, sqrt
