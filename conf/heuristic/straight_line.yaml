# Graphs with coordinates: scaled so that no arc undercuts it.
kind: straight_line
