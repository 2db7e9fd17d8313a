# With h <= h*, A* returns an optimal path.
defaults: [config, _self_]

grids:
  - heuristic: misplaced,manhattan,linear_conflict,misplaced_with_blank,manhattan_with_blank
  - heuristic: manhattan
    heuristic.scale: 0.5,0.75,1.25,1.5,2,3,5
  # Without reopening, h must be consistent too.
  - heuristic: manhattan,patchy
    algo.reopen: true,false
