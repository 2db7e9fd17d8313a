# Ordered by f = g + h.
kind: astar
reopen: true
ties: low_h  # or newest, oldest, random
seed: 0  # for random ties
goal_test: selection  # or generation
batch_size: 1  # expansions between two calls of a batch heuristic
