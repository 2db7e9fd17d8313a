# These searches are compared with the counts that Korf, and Russell and Norvig, published.
defaults: [config, _self_]

grids:
  - algo: idastar
    instances: korf100
    instances.only: "[9,12,19,42,47,55,79,93,94,97]"
    workers: 1
  - algo: bfs
    algo.goal_test: generation
    instances.count: 310
  # Russell and Norvig's counts fit an A* that does not break ties in f by the lower h.
  - heuristic: misplaced,manhattan
    algo.ties: oldest
    instances.count: 310
