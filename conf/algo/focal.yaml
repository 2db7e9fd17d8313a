kind: focal
weight: 2
ties: auto  # or name
duplicates: drop  # or keep
