kind: best_first
order: f  # or g, h, depth, newest
reopen: true
ties: auto  # low_h when ordered by f or h, else oldest; or newest, random
seed: 0  # used when ties is random
goal_test: selection  # or generation
duplicates: drop  # or keep, drop_expanded
priority: null  # FILE.py:NAME of your own f(g, h), in place of `order`
