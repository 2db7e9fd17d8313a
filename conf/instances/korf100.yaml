# Korf's 100 15-puzzles.
kind: korf100
move_order: ULRD  # the blank's
