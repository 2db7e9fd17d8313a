# A better heuristic can cost more time than it saves.
defaults: [config, _self_]

grids:
  - heuristic: misplaced,gaschnig,manhattan,linear_conflict,pdb
    instances.count: 310
    instances.seed: 1  # With rows of its own, all of its searches are timed in the same way.
  - algo: idastar
    heuristic: manhattan,linear_conflict
    instances: korf100
    instances.only: "[9,12,19,42,47,55,79,93,94,97]"
    workers: 1
