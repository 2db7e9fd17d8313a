kind: astar
reopen: true
ties: low_h  # or newest, oldest, random, name
seed: 0  # for random ties
goal_test: selection  # or generation
batch_size: 1  # expansions between two calls of a batch heuristic
duplicates: drop  # or keep, drop_expanded
pathmax: none  # or forward, both
