kind: bidirectional_ucs
ties: auto  # or name
