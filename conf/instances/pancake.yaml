# Seeded stacks.
kind: pancake
size: 9
start: null  # or one stack, top first
count: 100
seed: 0
