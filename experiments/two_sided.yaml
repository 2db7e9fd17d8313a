# MM and NBS beat A* when the heuristic is weak. GAP-k gets weaker as k grows.
defaults: [config, _self_]

grids:
  - algo: astar,mm,nbs
    heuristic: gap
    heuristic.k: 0,1,2,3,4
    instances: pancake
    instances.size: 9
    instances.count: 50
