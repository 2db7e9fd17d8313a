kind: partial_astar
ties: low_h  # or newest, oldest, random, name
seed: 0  # used when ties is random
