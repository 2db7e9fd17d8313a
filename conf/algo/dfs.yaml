# Depth-first: OPEN is a stack.
kind: dfs
goal_test: selection  # or generation
