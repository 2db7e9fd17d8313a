kind: graph_search
order: f  # or g, h, depth, newest
ties: auto  # low_h when ordered by f or h, else oldest; or newest, random
seed: 0  # used when ties is random
goal_test: selection  # or generation
