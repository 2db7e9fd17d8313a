kind: permutation
path: null  # a YAML file with a goal and moves
start: null  # or one state, as a list of tokens
scramble: 1000  # each start is this many random moves from the goal
count: 100
seed: 0
