# A textbook graph's table, or a Python problem's method h.
kind: own
