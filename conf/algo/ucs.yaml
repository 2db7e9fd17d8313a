# Uniform cost: ordered by g.
kind: ucs
ties: oldest  # or newest, random, low_h
seed: 0  # for random ties
goal_test: selection  # or generation
