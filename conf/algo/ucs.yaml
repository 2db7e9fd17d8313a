kind: ucs
ties: oldest  # or newest, random, low_h, name
seed: 0  # for random ties
goal_test: selection  # or generation
duplicates: drop  # or keep, drop_expanded
