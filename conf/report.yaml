# The settings of `search-harness report`.
defaults:
  - _self_

stored: false  # true compares your own runs, and runs nothing
where: null  # with stored=true: conditions, such as "algo == astar and depth_bound > 10"
baseline: null  # with stored=true: the heuristic or algorithm that the others are compared with
labels: null  # with stored=true: other names for algorithms, heuristics or series
study: false  # with stored=true: true adds the rows of the study to your own
reuse: auto  # false runs every cell of the study again
workers: null  # all the cores that the process may use
results_dir: results
