# Ordered search: all of OPEN is sorted.
kind: best_first
order: f  # or g, h, depth, newest
reopen: true
ties: auto  # low_h when ordered by f or h, else oldest; or newest, random
seed: 0  # for random ties
goal_test: selection  # or generation
