# Searches without a heuristic differ in the time and memory that they need.
defaults: [config, _self_]

grids:
  - algo: bfs,ucs,dfs,iddfs,bidirectional_bfs
    limits.expansions: 2000000
