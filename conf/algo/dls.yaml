# Depth-first down to depth_bound, keeping only its path.
kind: dls
goal_test: selection  # or generation
