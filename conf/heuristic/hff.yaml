# PDDL: the cost of a plan that ignores delete effects.
kind: hff
