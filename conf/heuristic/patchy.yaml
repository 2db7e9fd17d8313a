# The heuristic `base` on a random half of the states, and 0 elsewhere. This makes it inconsistent.
kind: patchy
base: auto
seed: 0
