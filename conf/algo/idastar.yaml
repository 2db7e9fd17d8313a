# Iterative deepening on f.
kind: idastar
