# python -m harness
defaults:
  - common
  - algo: astar
  - heuristic: auto
  - instances: puzzle8
  - _self_

depth_bound: null
check: auto  # or exact, path
reuse: auto  # or true, false
shards: 1
shard: null  # from 0; null runs them all
format: table  # or csv, json, judge
grids: []  # for a named sweep: mappings of overrides, each run as a grid
