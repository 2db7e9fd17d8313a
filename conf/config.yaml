# The settings of `search-harness run`.
defaults:
  - common
  - algo: astar
  - heuristic: auto
  - instances: puzzle8
  - _self_

depth_bound: null  # the most moves that a path may have
check: auto  # exact compares h with h* in every generated state; path checks only the path
reuse: auto  # auto reuses stored rows, except those of your own code; or true, false
shards: 1  # how many shares the instances are split into
shard: null  # which share to run, from 0; null runs them all
format: table  # or csv, json, judge
grids: []  # in a named sweep: groups of settings, each run in every combination of its values
