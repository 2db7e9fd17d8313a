# Ordered by g + weight * h.
kind: weighted_astar
weight: 2
reopen: true
ties: low_h  # or newest, oldest, random
seed: 0  # for random ties
goal_test: selection  # or generation
batch_size: 1  # expansions between two calls of a batch heuristic
