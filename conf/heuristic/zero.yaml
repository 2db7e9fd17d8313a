# No knowledge.
kind: zero
