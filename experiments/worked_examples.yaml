# The textbook's worked examples.
defaults: [config, _self_]

grids:
  - algo: bfs
    algo.goal_test: generation
    instances: tiles
    instances.start: 283/164/705
    instances.goal: spiral
    instances.move_order: LURD
  - algo: dls
    algo.goal_test: generation
    depth_bound: 4,5
    instances: tiles
    instances.start: 283/164/705
    instances.goal: spiral
  - heuristic: misplaced
    instances: tiles
    instances.start: 283/164/705
    instances.goal: spiral
    instances.move_order: LRUD
  - algo: bfs
    instances: tiles
    instances.start: 283/104/765
    instances.goal: spiral
    instances.move_order: LURD
  - algo: ucs
    instances: five_cities
  - instances: romania
  - algo: bfs
    instances: three_discs
  - algo: gps
    instances: hanoi
