kind: resuming_dfs
step: 5  # how much the depth bound grows each time
goal_test: selection  # or generation
ties: auto  # or name
duplicates: drop  # or keep
