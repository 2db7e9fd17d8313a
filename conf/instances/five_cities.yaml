# The textbook's five cities. The costs are reconstructed to fit its answer.
kind: five_cities
start: A
goal: E
count: 10
seed: 0
