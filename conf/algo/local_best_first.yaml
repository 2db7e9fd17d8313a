# Only the newest node's successors are sorted.
kind: local_best_first
order: f  # or g, h, depth, newest
goal_test: selection  # or generation
