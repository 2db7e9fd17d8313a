# PDDL: the sum of the goal atoms' costs, ignoring delete effects.
kind: hadd
