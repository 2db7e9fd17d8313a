kind: branch_and_bound
step: 5  # by which the bound grows
ties: auto  # or name
duplicates: drop  # or keep
