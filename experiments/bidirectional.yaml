# Meeting in the middle saves work, unless a good heuristic saves more.
defaults: [config, _self_]

grids:
  - algo: bfs,bidirectional_bfs
  - algo: astar,mm
    heuristic: misplaced,manhattan
