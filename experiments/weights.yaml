# A larger weight makes weighted A* quicker on some domains, and slower on others.
defaults: [config, _self_]

grids:
  - algo: weighted_astar
    algo.weight: 1,1.5,2,5,20
    instances: random_tiles
    instances.costs: unit,inverse
    instances.count: 40
    check: path
  - algo: weighted_astar
    algo.weight: 1,1.5,2,5,20
    heuristic: pdb
    instances: topspin
    instances.count: 40
    check: path
  - algo: weighted_astar
    algo.weight: 1,1.5,2,5,20
    heuristic: pdb
    heuristic.discs: 5
    instances: hanoi
    instances.pegs: 4
    instances.size: 8
    instances.count: 40
    check: path
