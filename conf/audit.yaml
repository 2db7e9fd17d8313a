# python -m harness.audit
defaults:
  - common
  - heuristic: auto
  - instances: puzzle8
  - _self_

against: null  # another heuristic: a name, or FILE.py:NAME
require: []  # any of admissible, consistent, dominates, exhaustive
method: auto  # exhaustive where the space can be enumerated, else sampled
samples: 100000  # about how many states a sampled audit visits
seed: 0  # for sampling
export: null  # a .csv or .parquet file for each state with h and h*
format: table  # or csv, json
