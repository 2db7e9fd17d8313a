# The domain's usual heuristic.
kind: auto
