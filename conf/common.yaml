# The settings that `run`, `audit` and `trace` share.
heuristic:
  scale: 1  # h is multiplied by this
  clip: false  # true makes negative values 0
  round: null  # or down, up
  name: null  # its label in rows and figures
instances:
  only: null  # a list of the ids of the instances to run
limits:  # for each instance
  seconds: auto  # 60 without a heuristic, and 3600 with one; null means no limit
  expansions: null
  memory_mb: null  # by default, a safe share of what the process may use
workers: null  # by default, all the cores that the process may use
results_dir: results
