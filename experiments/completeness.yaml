# Depth-first search is incomplete, and a badly ordered OPEN can miss the best solution, or all.
defaults: [config, _self_]

grids:
  - algo: bfs,iddfs,astar,dfs,greedy
    instances: endless
    limits.expansions: 10000
  - algo: bfs,astar,dfs,greedy
