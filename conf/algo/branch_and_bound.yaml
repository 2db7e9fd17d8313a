# resuming_dfs that goes on, with each solution as a bound on g + h.
kind: branch_and_bound
step: 5  # by which the bound grows
