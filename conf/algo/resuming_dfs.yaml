kind: resuming_dfs
step: 5  # by which the bound grows
goal_test: selection  # or generation
ties: auto  # or name
duplicates: drop  # or keep
