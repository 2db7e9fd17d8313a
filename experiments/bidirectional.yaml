# Searching from both ends saves work, but A* with a good heuristic can save more.
defaults: [config, _self_]

grids:
  - algo: bfs,bidirectional_bfs
  - algo: astar,mm
    heuristic: misplaced,manhattan
