# The searches behind Korf's counts, and behind Russell and Norvig's table.
defaults: [config, _self_]

grids:
  - algo: idastar
    instances: korf100
    instances.only: "[9,12,19,42,47,55,79,93,94,97]"
    workers: 1
  - algo: bfs
    algo.goal_test: generation
    instances.count: 310
  # Their counts fit an A* that does not favour a low h among equal f.
  - heuristic: misplaced,manhattan
    algo.ties: oldest
    instances.count: 310
