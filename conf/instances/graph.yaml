# Your own graph, from an edge list, a matrix, DIMACS, GraphML, GML or JSON.
kind: graph
path: null
format: auto  # or edges, matrix, dimacs, graphml, gml, json
directed: null  # an edge list is undirected unless this is true
cost: null  # the column or attribute that holds the costs; 1 makes every cost 1
start: null  # a missing start or goal is drawn at random
goal: null  # a node or a list
count: 100
seed: 0
