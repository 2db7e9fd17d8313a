# PDDL: the cost of the most expensive goal atom, ignoring delete effects.
kind: hmax
