# An edge list in CSV, a DIMACS file or GraphML.
kind: graph
path: null
directed: null  # an edge list is undirected unless this is true
cost: null  # the column or attribute
start: null  # an end that is not given is drawn at random
goal: null  # a node or a list
count: 100
seed: 0
