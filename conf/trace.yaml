# python -m harness.trace
defaults:
  - common
  - algo: astar
  - heuristic: auto
  - instances: puzzle8
  - _self_

depth_bound: null
steps: 100  # the trace is cut after so many; at most 1000
rejected: false  # true also shows the successors that never join OPEN, such as duplicates
format: table  # or csv, json
limits:  # on the whole search, which goes on past the cut to give the outcome
  seconds: 20
  expansions: 1000000
  memory_mb: null
