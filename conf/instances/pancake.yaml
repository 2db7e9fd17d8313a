# Random stacks of pancakes, or your own.
kind: pancake
size: 9
start: null  # or one stack, top first
path: null  # or a file with a stack on each line
count: 100
seed: 0
