# A MovingAI scenario, or a map.
kind: grid
path: null
format: auto  # or map, scenario
map: null  # a scenario's map, if it is not beside it
legend: null  # maps a symbol to the cost of entering its cell, or to null for a wall
start: null  # [x,y], or a symbol that appears once; a missing start or goal is drawn at random
goal: null
moves: 8  # or 4
cut_corners: false
count: 100
seed: 0
