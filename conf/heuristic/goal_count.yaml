# PDDL: the goal's atoms that are false.
kind: goal_count
