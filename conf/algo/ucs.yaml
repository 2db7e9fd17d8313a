kind: ucs
ties: oldest  # or newest, random, low_h, name
seed: 0  # used when ties is random
goal_test: selection  # or generation
duplicates: drop  # or keep, drop_expanded
