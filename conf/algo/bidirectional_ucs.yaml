# Uniform cost from both ends.
kind: bidirectional_ucs
