# Breadth-first: OPEN is a queue.
kind: bfs
goal_test: selection  # or generation
