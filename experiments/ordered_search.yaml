# BFS, UCS and DFS are best-first search, each with its own order of OPEN.
defaults: [config, _self_]

grids:
  - algo: ucs
    instances.count: 12
  - algo: best_first
    algo.order: depth,g,newest
    instances.count: 12
  # Roads differ in length, so here UCS is not BFS.
  - algo: bfs,ucs
    instances: romania
    instances.start: null
