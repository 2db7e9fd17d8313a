# Breadth-first from both ends.
kind: bidirectional_bfs
