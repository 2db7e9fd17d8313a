kind: idastar
ties: auto  # or name
duplicates: drop  # or keep
pathmax: none  # or forward, both
