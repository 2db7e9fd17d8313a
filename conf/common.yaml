# What every command shares.
heuristic:
  scale: 1
  clip: false  # true makes negative values 0
  round: null  # or down, up
  name: null  # its label in rows and figures
instances:
  only: null  # a list of ids
limits:  # for each instance
  seconds: auto  # 60 for a blind search, else 3600; null for none
  expansions: null
  memory_mb: null  # by default, a safe share of what the process may use
workers: null  # all the cores that the process may use
results_dir: results
