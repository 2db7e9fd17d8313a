kind: topspin
size: 10
k: 4  # how many tokens a move reverses
start: null  # or one state, as a list of tokens
scramble: 1000  # each start is this many random moves from the goal
count: 100
seed: 0
