# Graphs: a value for each node.
kind: table
path: null  # a CSV file of node,h
