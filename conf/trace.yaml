# The settings of `search-harness trace`.
defaults:
  - common
  - algo: astar
  - heuristic: auto
  - instances: puzzle8
  - _self_

depth_bound: null
steps: auto  # how many steps are shown, at most 1000; auto is 100, or 3000 on a grid's page
rejected: false  # true also shows the successors that never join OPEN, such as duplicates
format: table  # or csv, json, latex, markdown
limits:  # for the whole search, which continues after the last step shown
  seconds: 20
  expansions: 1000000
  memory_mb: null
