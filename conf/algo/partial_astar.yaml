# A* that stores only the successors with the current f.
kind: partial_astar
ties: low_h  # or newest, oldest, random
seed: 0  # for random ties
