# Pancakes: the number of adjacent pairs that are not adjacent in the goal.
kind: gap
k: 0  # GAP-k leaves out the gaps beside the k pancakes nearest the top of the goal
