# Uniform cost from the goals, over reversed arcs.
kind: backward_ucs
ties: oldest  # or newest, random, low_h
seed: 0  # for random ties
