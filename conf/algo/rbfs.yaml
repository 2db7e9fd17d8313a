kind: rbfs
ties: auto  # or name
duplicates: drop  # or keep
