kind: bfs
goal_test: selection  # or generation
ties: auto  # or name
duplicates: drop  # or keep, drop_expanded
