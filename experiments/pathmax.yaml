# What pathmax and BPMX recover from an inconsistent heuristic.
defaults: [config, _self_]

grids:
  - algo: astar,idastar
    algo.pathmax: none,forward,both
    heuristic: patchy,manhattan
