# A* expands fewer nodes with a larger admissible h. This is tried on tiles, grids and pancakes.
defaults: [config, _self_]

grids:
  - heuristic: zero,misplaced,gaschnig,manhattan,linear_conflict,pdb,perfect
    instances.count: 310
  - instances: mazes
    instances.style: obstacles
    heuristic: zero,chebyshev,euclidean,octile,landmarks,perfect
  - instances: pancake
    instances.size: 8
    heuristic: zero,gap,perfect
