# PDDL: the dearest goal atom, ignoring delete effects.
kind: hmax
