kind: greedy
ties: low_h  # or newest, oldest, random, name
seed: 0  # used when ties is random
goal_test: selection  # or generation
duplicates: drop  # or keep, drop_expanded
