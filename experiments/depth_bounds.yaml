# Too small a depth bound finds nothing; too large a one wastes work and lengthens paths.
defaults: [config, _self_]

grids:
  - algo: dls,astar
    depth_bound: 4,8,10,12,16,20,24,28
    instances: random_tiles
    instances.scramble: 12
    instances.count: 40
