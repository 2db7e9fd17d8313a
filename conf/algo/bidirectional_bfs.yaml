kind: bidirectional_bfs
ties: auto  # or name
