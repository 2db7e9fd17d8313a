kind: astar
reopen: true
ties: low_h  # or newest, oldest, random, name
seed: 0  # used when ties is random
goal_test: selection  # or generation
batch_size: 1  # a batch heuristic is called once for this many expansions
duplicates: drop  # or keep, drop_expanded
pathmax: none  # or forward, both
