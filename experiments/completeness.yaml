# Depth-first search is incomplete, and a bad f can lose the best solution or all of them.
defaults: [config, _self_]

grids:
  - algo: bfs,iddfs,astar,dfs,greedy
    instances: endless
    limits.expansions: 10000
  - algo: bfs,astar,dfs,greedy
