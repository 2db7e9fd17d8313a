# PDDL: the number of goal atoms that are false.
kind: goal_count
