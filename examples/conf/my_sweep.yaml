defaults:
  - config
  - _self_

hydra:
  mode: MULTIRUN
  sweeper:
    params:
      algo: astar,idastar
      heuristic: misplaced,manhattan,leavers
      instances.count: 24
