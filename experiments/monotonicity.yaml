# With a consistent h, the f of expanded nodes never falls, and no node is reopened.
defaults: [config, _self_]

grids:
  - heuristic: misplaced,manhattan,linear_conflict,patchy
  - instances: martelli
    heuristic: own,zero
