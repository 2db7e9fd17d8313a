# python -m harness.report
defaults:
  - _self_

stored: false  # true compares the stored rows, and runs nothing
where: null  # with stored=true: conditions, such as "algo == astar and depth_bound > 10"
baseline: null  # with stored=true: the heuristic or algorithm that the others are held against
reuse: auto  # false runs every cell of the study again
workers: null  # all the cores that the process may use
results_dir: results
