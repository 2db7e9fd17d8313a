# Pathmax and BPMX can save some of the extra work that an inconsistent heuristic causes.
defaults: [config, _self_]

grids:
  - algo: astar,idastar
    algo.pathmax: none,forward,both
    heuristic: patchy,manhattan
