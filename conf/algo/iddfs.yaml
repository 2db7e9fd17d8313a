# dls with growing bounds.
kind: iddfs
goal_test: selection  # or generation
