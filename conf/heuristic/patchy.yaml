# Admissible but inconsistent: the base on a seeded half of the states, 0 elsewhere.
kind: patchy
base: auto
seed: 0
