# Means-ends analysis.
kind: gps
