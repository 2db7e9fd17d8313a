# Bounded depth-first search that resumes from the nodes held at the bound.
kind: resuming_dfs
step: 5  # by which the bound grows
goal_test: selection  # or generation
