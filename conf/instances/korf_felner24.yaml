# Korf and Felner's 50 24-puzzles.
kind: korf_felner24
move_order: ULRD  # the blank's
