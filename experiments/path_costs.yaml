# g >= g* always, and A* with a consistent h expands a node only when g = g*.
defaults: [config, _self_]

grids:
  - heuristic: manhattan,patchy
    instances.count: 24
  - algo: ucs,weighted_astar,greedy,dfs
    instances.count: 24
