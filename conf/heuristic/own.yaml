# The table of h that comes with a built-in graph, or a Python problem's method h.
kind: own
