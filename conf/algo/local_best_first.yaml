kind: local_best_first
order: f  # or g, h, depth, newest
goal_test: selection  # or generation
ties: auto  # or name
duplicates: drop  # or keep
