kind: nbs
