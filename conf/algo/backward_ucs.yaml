kind: backward_ucs
ties: oldest  # or newest, random, low_h, name
seed: 0  # for random ties
duplicates: drop  # or keep, drop_expanded
