# The settings of `search-harness trace`.
defaults:
  - common
  - algo: astar
  - heuristic: auto
  - instances: puzzle8
  - _self_

depth_bound: null
steps: 100  # how many steps are shown, at most 1000
rejected: false  # true also shows the successors that never join OPEN, such as duplicates
format: table  # or csv, json
limits:  # for the whole search, which continues after the last step shown
  seconds: 20
  expansions: 1000000
  memory_mb: null
