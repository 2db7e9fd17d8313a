# Pancakes: neighbours that are not neighbours in the goal.
kind: gap
