"""Classical planning: PDDL tasks, translated to finite-domain variables."""
