# BFS, UCS and DFS are ordered search with a particular f.
defaults: [config, _self_]

grids:
  - algo: bfs,ucs,dfs
    instances.count: 20
  - algo: best_first
    algo.order: depth,g,newest
    instances.count: 20
  # Roads differ in length, so here UCS is not BFS.
  - algo: bfs,ucs
    instances: romania
    instances.start: null
