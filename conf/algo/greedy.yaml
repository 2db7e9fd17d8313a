# Ordered by h alone.
kind: greedy
ties: low_h  # or newest, oldest, random
seed: 0  # for random ties
goal_test: selection  # or generation
