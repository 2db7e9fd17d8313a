kind: backward_ucs
ties: oldest  # or newest, random, low_h, name
seed: 0  # used when ties is random
duplicates: drop  # or keep, drop_expanded
