# With a consistent h, A* expands a node only once it has the cheapest path to it (g = g*).
defaults: [config, _self_]

grids:
  - heuristic: manhattan,patchy
    instances.count: 24
  - algo: ucs,weighted_astar,greedy,dfs
    instances.count: 24
