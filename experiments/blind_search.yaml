# The blind searches, compared in time and memory.
defaults: [config, _self_]

grids:
  - algo: bfs,ucs,dfs,iddfs,bidirectional_bfs
    limits.expansions: 2000000
