# PDDL: landmark cuts, which are admissible but not consistent.
kind: lmcut
