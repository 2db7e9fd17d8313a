# A MovingAI scenario, or a map.
kind: grid
path: null
format: auto  # or map, scenario
map: null  # a scenario's map, if it is not beside it
legend: null  # symbol: cost of entry, or null for a wall
start: null  # [x,y], or a symbol that the map shows once; an end that is not given is drawn at random
goal: null
moves: 8  # or 4
cut_corners: false
count: 100
seed: 0
