# The settings of `search-harness audit`.
defaults:
  - common
  - algo: null  # FILE.py:NAME audits your algorithm instead of a heuristic
  - heuristic: auto
  - instances: puzzle8
  - _self_

against: null  # the heuristic to compare with: a name, or FILE.py:NAME
require: []  # what must hold for exit status 0: admissible, consistent, dominates, exhaustive
method: auto  # or exhaustive, proof, sampled
samples: 100000  # about how many states a sample has; the search for counterexamples grows with it
seed: 0  # for sampling
export: null  # a .csv or .parquet file in which to write each state with its h and h*
graphs: 2000  # how many graphs an algorithm is tried on
feedback: null  # a folder for a page of feedback on each graded file
format: table  # or csv, json
