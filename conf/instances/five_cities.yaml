# The textbook's five cities.
kind: five_cities
start: A
goal: E
count: 10
seed: 0
