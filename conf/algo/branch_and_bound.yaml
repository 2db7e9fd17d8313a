kind: branch_and_bound
step: 5  # how much the depth bound grows each time
ties: auto  # or name
duplicates: drop  # or keep
