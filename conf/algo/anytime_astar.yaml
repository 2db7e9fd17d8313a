kind: anytime_astar
weight: 2
ties: low_h  # or newest, oldest, random, name
seed: 0  # used when ties is random
duplicates: drop  # or keep
