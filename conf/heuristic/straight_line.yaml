# Graphs with coordinates: the straight line, scaled so that no arc costs less than its line.
kind: straight_line
